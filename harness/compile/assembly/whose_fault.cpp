#include "compile/assembly/whose_fault.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <optional>
#include <set>

#include "compile/assembly/drivers.hpp"
#include "compile/quirks/own_functions.hpp"
#include "source/programs.hpp"
#include "support/error.hpp"
#include "support/printable.hpp"

namespace gauntlet::compile {
namespace {

std::set<std::string, std::less<>> code_lines(const source::Sources& sources,
                                              const source::Language& language) {
  std::set<std::string, std::less<>> lines;
  for (const auto& [name, text] : sources.files) {
    if (!source::is_code_of(language, name) && !source::is_c_family_file(name)) continue;
    for (const std::string& line : split_lines(text)) lines.emplace(trim(line));
  }
  return lines;
}

// The name that follows the sign, without its quotes, class or parameters.
std::string name_after(std::string_view line, std::string_view sign) {
  const std::size_t at = line.find(sign);
  if (at == std::string_view::npos) return "";
  const auto is_part = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == ':' || c == '~';
  };
  const std::string_view rest = line.substr(at + sign.size());
  const auto first = std::ranges::find_if(rest, is_part);
  return replace_all(std::string(first, std::find_if_not(first, rest.end(), is_part)), kOwnPrefix,
                     "");
}

// The names that one line of output says are missing. `in_teachers_file` is about the last place
// that the output has named.
std::string missing_name_in(const std::string& line, bool in_teachers_file) {
  for (const char* sign : {"undefined reference to", "undefined symbol:", "cannot import name"}) {
    if (std::string name = name_after(line, sign); !name.empty()) return name;
  }
  if (!in_teachers_file) return "";
  if (contains(line, "was not declared in this scope") || contains(line, "does not name a type") ||
      contains(line, "is not a member of")) {
    return name_after(line, "error:");
  }
  for (const char* sign :
       {"implicit declaration of function", "undeclared identifier", "undeclared function",
        "no member named", "unknown type name", "symbol:   method", "symbol:   class",
        "symbol: class", "symbol:   variable", "has no attribute", "NameError: name"}) {
    if (std::string name = name_after(line, sign); !name.empty()) return name;
  }
  return "";
}

// Whether the line names a place in the teacher's files, in the student's, or no place at all.
std::optional<bool> names_teachers_place(const std::string& line, const Assembly& assembly) {
  const auto names_one_of = [&](const source::Sources& side) {
    return std::ranges::any_of(side.files, [&](const auto& file) {
      return contains(line, "/" + file.first + "\", line ") || line.starts_with(file.first + ":") ||
             line.starts_with("./" + file.first + ":");
    });
  };
  if (names_one_of(assembly.provided)) return true;
  if (names_one_of(assembly.own)) return false;
  return std::nullopt;
}

std::vector<std::string> words_of(const source::Sources& sources,
                                  const source::Language& language) {
  std::set<std::string> words;
  for (const auto& [name, text] : sources.files) {
    if (!source::is_code_of(language, name)) continue;
    const source::Code code(text, source::syntax_of(language.family));
    for (std::size_t i = 0; i < code.size(); ++i) {
      const bool is_defined =
          code.defines_function(i) || code.is_any(i - 1, {"def", "class", "struct"}) ||
          (code[i + 1].text == "(" && code.is_any(code.closing(i + 1) + 1, {"const", "throws"}));
      if (code[i].kind == source::Token::Kind::word && is_defined) words.emplace(code[i].text);
    }
  }
  return {words.begin(), words.end()};
}

// Whether a file of the teacher's can fail only by itself: it is C or C++ that includes nothing of
// the student's, or it is Python, which is compiled one file at a time.
bool stands_alone(const std::string& name, const Assembly& assembly,
                  const std::vector<source::Language>& languages) {
  if (assembly.language->family == source::Family::python) return true;
  if (!source::is_c_or_cpp(assembly.language->family)) return false;
  const std::vector<source::FileNode> files = link_both_sides(assembly, languages);
  // Units are followed down their includes. The student's files come first in the list.
  for (std::size_t unit = 0; unit < files.size(); ++unit) {
    source::FileIndexes parts = {unit};
    for (std::size_t next = 0; next < parts.size(); ++next) {
      std::ranges::copy_if(files[parts[next]].includes, std::back_inserter(parts),
                           [&](std::size_t part) { return !has(parts, part); });
    }
    const bool has_it =
        std::ranges::any_of(parts, [&](std::size_t i) { return files[i].given.name == name; });
    if (has_it && std::ranges::min(parts) < assembly.own.files.size()) return false;
  }
  return true;
}

}  // namespace

bool is_in_teachers_file(const Message& message, const Assembly& assembly) {
  return assembly.provided.files.contains(fs::path(message.place.file).lexically_normal());
}

std::string without_teachers_lines(std::string_view output, const Assembly& assembly) {
  if (output.empty() || assembly.language == nullptr) return std::string(output);
  const auto teachers = code_lines(assembly.provided, *assembly.language);
  const auto students = code_lines(assembly.own, *assembly.language);
  std::string kept;
  bool in_teachers_file = false;
  bool is_dropping = false;
  for (const std::string& line : split_lines(output)) {
    in_teachers_file = names_teachers_place(line, assembly).value_or(in_teachers_file);
    const std::size_t bar = line.find(" |");
    const std::string_view margin = trim(std::string_view(line).substr(0, bar));
    const bool has_margin = bar != std::string::npos &&
                            margin.find_first_not_of("0123456789+") == std::string_view::npos;
    const std::string_view text = trim(std::string_view(line).substr(has_margin ? bar + 2 : 0));
    const bool is_mark = text.find_first_not_of("^~ ") == std::string_view::npos;
    is_dropping = (has_margin && in_teachers_file) || (is_dropping && is_mark) ||
                  (!text.empty() && teachers.contains(text) && !students.contains(text));
    if (!is_dropping) kept += line + "\n";
  }
  if (!output.ends_with('\n') && !kept.empty()) kept.pop_back();
  return kept;
}

std::string explain_missing_names(std::string_view output, const Assembly& assembly) {
  constexpr std::size_t kMostNamed = 5;
  if (assembly.language == nullptr) return "";
  const std::vector<std::string> defined = words_of(assembly.own, *assembly.language);
  std::vector<std::string> names;
  std::vector<std::string> sentences;
  bool in_teachers_file = false;
  for (const std::string& line : split_lines(output)) {
    in_teachers_file = names_teachers_place(line, assembly).value_or(in_teachers_file);
    const std::string name = missing_name_in(line, in_teachers_file);
    const std::string bare = name.substr(name.find_last_of(':') + 1);
    // A value of None has no attributes either, and that is another mistake.
    if (bare.empty() || bare == "main" || has(names, name) || contains(line, "'NoneType'") ||
        names.size() == kMostNamed || !assembly.provided.mentions(bare)) {
      continue;
    }
    names.push_back(name);
    if (has(defined, bare)) {
      sentences.push_back(
          fmt::format("Your '{}' cannot be called as the assignment wants. Check its parameters "
                      "and where it is declared, and whether it is static.",
                      name));
      continue;
    }
    // A function that the teacher's code calls too is no misspelling.
    std::vector<std::string> unused = defined;
    std::erase_if(unused,
                  [&](const std::string& word) { return assembly.provided.mentions(word + "("); });
    const std::string advice = suggest(bare, unused);
    sentences.push_back(fmt::format("Your code does not define '{}'.", name));
    if (advice.starts_with("Did you mean")) {
      sentences.push_back(
          fmt::format("It has '{}': check the spelling.", name_after(advice, "mean")));
    }
  }
  return join(sentences, " ");
}

void explain_joint_failure(const Assembly& assembly, const std::vector<source::Language>& languages,
                           Build& build) {
  const std::string missing = explain_missing_names(build.compiler_output, assembly);
  if (!missing.empty()) {
    build.message = build.message.substr(0, build.message.find(". ")) + ". " + missing;
    return;
  }
  for (const Message& message : build.messages) {
    const bool lacks_tool = message.text.starts_with("make") &&
                            message.says_any({"No such file or directory", "not found"});
    if (!message.says_any({"cannot find -l"}) &&
        !(lacks_tool && contains(build.compiler_output, "Error 127")))
      continue;
    throw LastingMachineError("the problem's build needs something that is not installed: " +
                              excerpt(message.text, 300));
  }
  Messages errors = build.messages;
  std::erase_if(errors, [](const Message& one) {
    return one.severity != Severity::error || one.place.line == 0;
  });
  const auto is_teachers = [&](const Message& one) { return is_in_teachers_file(one, assembly); };
  for (const Message& error : errors) {
    const std::string file = fs::path(error.place.file).lexically_normal();
    // A missing header may be one that the student has to write.
    if (!is_teachers(error) || error.says_any({"No such file", "file not found"}) ||
        !stands_alone(file, assembly, languages))
      continue;
    throw LastingMachineError(fmt::format("the provided file {} does not compile, at line {}: {}",
                                          file, error.place.line, excerpt(error.text, 300)));
  }
  if (errors.empty() || !std::ranges::all_of(errors, is_teachers)) return;
  build.message +=
      ". Your code does not fit the code that calls it. Check the names, parameters and types that "
      "the assignment asks for.";
  if (assembly.options.has_reference || assembly.options.trusted) return;
  build.doubts.push_back(
      {.flag = {.text = "Every compile error is in a provided file, and nothing shows that those "
                        "files compile with a right program.",
                .remedy = "Name a right program under 'reference' in the problem.",
                .unsettles = true,
                .for_class = true},
       .note = "the errors are in the teacher's files, so the teacher will check this result"});
}

}  // namespace gauntlet::compile

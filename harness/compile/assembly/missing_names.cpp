// Finds the functions and classes that the teacher's code wanted, and the student's does not have.
#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "compile/assembly/whose_fault.hpp"
#include "compile/quirks/own_functions.hpp"

namespace gauntlet::compile {
namespace {

// The name that follows the sign, without its quotes or parameters.
std::string name_after(std::string_view line, std::string_view sign) {
  const std::size_t at = line.find(sign);
  if (at == std::string_view::npos) return "";
  const auto is_part = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == ':' || c == '~';
  };
  const std::string_view rest = line.substr(at + sign.size());
  const std::string_view name = {std::ranges::find_if(rest, is_part), rest.end()};
  return replace_all({name.begin(), std::ranges::find_if_not(name, is_part)}, kOwnPrefix, "");
}

// A function that returns the wrong kind of value is another mistake than a missing method.
bool is_about_built_in_value(const std::string& line) {
  static const std::vector<std::string> types =
      split_words("NoneType bool bytes dict float function int list set str tuple");
  return contains(line, "object has no attribute") && has(types, name_after(line, "Error: "));
}

// The name that one line of output says is missing. `in_teachers_file` is about the last place that
// the output has named.
std::string missing_name_in(const std::string& line, bool in_teachers_file) {
  for (const char* sign : {"undefined reference to", "undefined symbol:"}) {
    if (std::string name = name_after(line, sign); !name.empty()) return name;
  }
  if (!in_teachers_file || is_about_built_in_value(line)) return "";
  if (contains(line, "was not declared in this scope") || contains(line, "does not name a type") ||
      contains(line, "is not a member of") || contains(line, "has not been declared")) {
    return name_after(line, "error:");
  }
  for (const char* sign :
       {"error: implicit declaration of function", "undeclared identifier", "no member named",
        "error: call to undeclared function", "unknown type name", "symbol:   method",
        "symbol:   class", "symbol: class", "symbol:   variable", "symbol: variable",
        "has no attribute", "NameError: name", "cannot import name"}) {
    if (std::string name = name_after(line, sign); !name.empty()) return name;
  }
  return "";
}

// The functions and classes that one side defines, and all the names that it has.
struct NamesOfSide {
  std::vector<std::string> defined;
  source::Words all;
};

NamesOfSide names_of_side(const source::Sources& sources, const source::Language& language) {
  NamesOfSide names;
  for (const auto& [name, text] : sources.files) {
    if (!source::is_code_of(language, name) && !source::is_c_family_file(name)) continue;
    const source::Code code(text, source::syntax_of(language.family));
    for (std::size_t i = 0; i < code.size(); ++i) {
      if (code[i].kind != source::Token::Kind::word) continue;
      names.all.emplace(code[i].text);
      const bool has_body =
          code[i + 1].text == "(" && (code.is_any(code.closing(i + 1) + 1, {"{", "throws"}) ||
                                      code.reads(code.closing(i + 1) + 1, {"const", "{"}));
      const bool is_defined = has_body || code.is_any(i - 1, {"def", "class", "struct"});
      const bool is_keyword = code.is_any(i, {"if", "for", "while", "switch", "catch", "main"});
      if (is_defined && !is_keyword && !has(names.defined, code[i].text)) {
        names.defined.emplace_back(code[i].text);
      }
    }
  }
  return names;
}

std::string sentence_about(const std::string& name, const std::string& bare, const NamesOfSide& own,
                           const NamesOfSide& provided) {
  if (has(own.defined, bare)) {
    return fmt::format(
        "Your '{}' cannot be called as the assignment wants. Check its parameters and where it is "
        "declared, and whether it is static.",
        name);
  }
  // A function that the teacher's code calls too is no misspelling.
  std::vector<std::string> unused = own.defined;
  std::erase_if(unused, [&](const std::string& word) { return provided.all.contains(word); });
  const std::string advice = suggest(bare, unused);
  std::string sentence = fmt::format("Your code does not define '{}'.", name);
  if (!advice.starts_with("Did you mean")) return sentence;
  return fmt::format("{} It has '{}': check the spelling.", sentence, name_after(advice, "mean"));
}

}  // namespace

std::string explain_missing_names(std::string_view output, const Assembly& assembly) {
  constexpr std::size_t kMostNamed = 5;
  if (assembly.language == nullptr) return "";
  std::vector<std::string> names;
  bool in_teachers_file = false;
  for (const std::string& line : split_lines(output)) {
    in_teachers_file = names_teachers_place(line, assembly).value_or(in_teachers_file);
    std::string name = missing_name_in(line, in_teachers_file);
    if (!name.empty() && name != "main" && !has(names, name)) names.push_back(std::move(name));
  }
  if (names.empty()) return "";
  const NamesOfSide own = names_of_side(assembly.own, *assembly.language);
  const NamesOfSide provided = names_of_side(assembly.provided, *assembly.language);
  std::vector<std::string> sentences;
  for (const std::string& name : names) {
    const std::string bare = name.substr(name.find_last_of(":~") + 1);
    if (sentences.size() < kMostNamed && provided.all.contains(bare)) {
      sentences.push_back(sentence_about(name, bare, own, provided));
    }
  }
  return join(sentences, " ");
}

}  // namespace gauntlet::compile

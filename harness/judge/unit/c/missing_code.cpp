#include "judge/unit/c/missing_code.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "compile/assembly/whose_fault.hpp"
#include "compile/c_programs.hpp"
#include "judge/unit/c/written_tests.hpp"
#include "support/printable.hpp"

namespace gauntlet::judge::c_tests {
namespace {

constexpr std::string_view kUndefined = "undefined reference to ";

// The quoted name in a linker's line, or nothing.
std::string undefined_in(const std::string& line) {
  const std::size_t at = line.find(kUndefined);
  if (at == std::string::npos || !line.ends_with('\'')) return "";
  const std::string quoted = line.substr(at + kUndefined.size());
  return quoted.size() > 2 ? quoted.substr(1, quoted.size() - 2) : "";
}

std::vector<std::string> undefined_names(std::string_view output) {
  std::vector<std::string> names;
  for (const std::string& line : split_lines(output)) {
    if (std::string name = undefined_in(line); !name.empty()) names.push_back(std::move(name));
  }
  return names;
}

// "pop" of "int Stack<int>::pop[abi:cxx11](int)".
std::string function_name_in(std::string name) {
  name = name.substr(0, name.find_first_of("(["));
  for (int depth = 0; !name.empty() && (name.back() == '>' || depth > 0); name.pop_back()) {
    depth += static_cast<int>(name.back() == '>') - static_cast<int>(name.back() == '<');
  }
  return name.substr(name.find_last_of(":~ ") + 1);
}

// A stand-in for a variable would give a value, and one for a misspelt library function would let a
// program pass that does not compile.
bool is_wanted_function(const std::string& name, const compile::Assembly& assembly) {
  if (contains(name, "operator") && contains(name, "(")) return true;
  if (contains(name, "(")) {
    return compile::any_c_code_has(assembly.provided, {function_name_in(name)});
  }
  return compile::any_c_code_has(assembly.provided, {name, "("});
}

// One error, with the lines before and after it that say how the compiler got there.
std::vector<compile::Messages> errors_in(std::string_view output) {
  std::vector<compile::Messages> reports;
  bool is_complete = true;
  for (const compile::Message& message : compile::parse_messages(output)) {
    if (message.place.line == 0 || message.place.file.starts_with("In file included")) continue;
    if (is_complete && message.severity != compile::Severity::note) {
      reports.emplace_back();
      is_complete = false;
    }
    if (reports.empty()) continue;
    reports.back().push_back(message);
    is_complete |= message.severity != compile::Severity::other;
  }
  std::erase_if(reports, [](const compile::Messages& report) {
    return std::ranges::count(report, compile::Severity::error, &compile::Message::severity) == 0;
  });
  return reports;
}

// A missing operator, constructor or overload is no undeclared name. Empty for any other error.
std::string explain_unmatched_call(std::string_view errors) {
  for (const compile::Message& error : compile::parse_messages(errors)) {
    const std::vector<std::string> quoted = error.quoted();
    if (quoted.empty()) continue;
    if (error.text.starts_with("no match for")) {
      const std::vector<std::string> operands(quoted.begin() + 1, quoted.end());
      return fmt::format("Your code does not define '{}' for '{}'.", quoted.front(),
                         excerpt(join(operands, "' and '"), 200));
    }
    if (error.text.starts_with("no matching")) {
      return fmt::format("Your code has no function that fits the call '{}'.",
                         excerpt(quoted.front(), 200));
    }
  }
  return "";
}

}  // namespace

MissingFunctions find_missing_functions(std::string_view plain, std::string_view mangled,
                                        std::string_view errors,
                                        const compile::Assembly& assembly) {
  const std::vector<std::string> names = undefined_names(plain);
  const std::vector<std::string> symbols = undefined_names(mangled);
  MissingFunctions missing;
  for (std::size_t i = 0; i < std::min(names.size(), symbols.size()); ++i) {
    const std::string& name = names[i];
    if (missing.contains(symbols[i]) || !contains(errors, function_name_in(name)) ||
        !is_wanted_function(name, assembly)) {
      continue;
    }
    const std::string plainly =
        contains(name, "operator")
            ? ""
            : explain_missing_names(fmt::format("{}'{}'", kUndefined, name), assembly);
    missing[symbols[i]] =
        plainly.empty() ? fmt::format("Your code does not define '{}'.", name) : plainly;
  }
  return missing;
}

std::string stand_ins_for(const MissingFunctions& missing) {
  std::string text = "#include <gauntlet_report.h>\n";
  int count = 0;
  for (const auto& [symbol, sentence] : missing) {
    text += fmt::format(
        "void missing_{0}(void) __asm__({1});\n"
        "__attribute__((weak)) void missing_{0}(void) {{ gauntlet_lacks({2}); }}\n",
        ++count, c_literal(symbol), c_literal(sentence));
  }
  return text;
}

std::optional<std::string> without_broken_tests(const std::string& file, const std::string& text,
                                                std::string_view output,
                                                const TestProject& project) {
  source::Code code(text, source::Syntax::c);
  const std::vector<WrittenTest> tests = find_written_tests(code, project.kit).tests;
  std::map<const WrittenTest*, std::string> broken;  // with the errors in each
  for (const compile::Messages& report : errors_in(output)) {
    const auto test = std::ranges::find_if(tests, [&](const WrittenTest& one) {
      return std::ranges::any_of(report, [&](const compile::Message& message) {
        const auto line = static_cast<int>(message.place.line);
        return fs::path(message.place.file).lexically_normal() == file &&
               code[one.open].line <= line && line <= code[one.close].line;
      });
    });
    if (test == tests.end()) return std::nullopt;
    const auto error =
        std::ranges::find(report, compile::Severity::error, &compile::Message::severity);
    if (project.assembly.own.files.contains(fs::path(error->place.file).lexically_normal())) {
      return std::nullopt;
    }
    broken[&*test] += fmt::format("{}:1:1: error: {}\n", file, error->text);
  }
  for (const auto& [test, errors] : broken) {
    std::string sentence = explain_missing_names(errors, project.assembly);
    if (sentence.empty()) sentence = explain_unmatched_call(errors);
    if (sentence.empty()) return std::nullopt;
    code.replace(test->open, test->close,
                 fmt::format("{{ gauntlet_lacks({}); }}", c_literal(sentence)));
  }
  return code.is_edited() ? std::optional(code.edited()) : std::nullopt;
}

}  // namespace gauntlet::judge::c_tests

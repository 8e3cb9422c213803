// Keeps the teacher's code out of what compilers and runtimes print.
#include <algorithm>
#include <set>

#include "compile/assembly/whose_fault.hpp"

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

// The line of source that GCC and newer Clang show after a number and a bar.
std::optional<std::string_view> after_margin(std::string_view line) {
  const std::size_t bar = line.find(" |");
  if (bar == std::string_view::npos ||
      trim(line.substr(0, bar)).find_first_not_of("0123456789+") != std::string_view::npos) {
    return std::nullopt;
  }
  return trim(line.substr(bar + 2));
}

bool is_row_of_marks(std::string_view text) {
  return contains(text, "^") && text.find_first_not_of("^~ \t") == std::string_view::npos;
}

// Whether the line at `at` is the one that the line above it has just named.
bool quotes_named_line(const std::vector<std::string>& lines, std::size_t at) {
  if (trim(lines[at - 1]).starts_with("File \"")) return lines[at].starts_with("    ");
  return at + 1 < lines.size() && is_row_of_marks(lines[at + 1]);
}

// The C library prints the condition of a failed assert. That of a unit test is its message.
std::string without_condition(const std::string& line, const Assembly& assembly) {
  const std::size_t at = line.find(": Assertion `");
  if (at == std::string::npos) return line;
  for (const auto& [name, bytes] : assembly.provided.files) {
    const auto is_it = [&name = name](const fs::path& test) { return test.filename() == name; };
    const std::string_view place = std::string_view(line).substr(0, at);
    if ((contains(place, " " + name + ":") || contains(place, "/" + name + ":")) &&
        std::ranges::none_of(assembly.options.tests, is_it)) {
      return line.substr(0, at) + ": an assertion of the provided code failed";
    }
  }
  return line;
}

}  // namespace

bool is_in_teachers_file(const Message& message, const Assembly& assembly) {
  return assembly.provided.files.contains(fs::path(message.place.file).lexically_normal());
}

std::optional<bool> names_teachers_place(const std::string& line, const Assembly& assembly) {
  const auto names_one_of = [&](const source::Sources& side) {
    return std::ranges::any_of(side.files, [&](const auto& file) {
      const std::string& name = file.first;
      return contains(line, "/" + name + "\", line ") ||
             contains(line, "\"" + name + "\", line ") || line.starts_with(name + ":") ||
             line.starts_with("./" + name + ":");
    });
  };
  if (names_one_of(assembly.provided)) return true;
  if (names_one_of(assembly.own)) return false;
  // A Java file has the name of its class by now, which may be a new one.
  if (!line.empty() && !is_space(line.front()) && contains(line, ".java:")) return false;
  return std::nullopt;
}

std::string without_teachers_lines(std::string_view output, const Assembly& assembly) {
  if (output.empty() || assembly.language == nullptr) return std::string(output);
  const auto teachers = code_lines(assembly.provided, *assembly.language);
  const auto students = code_lines(assembly.own, *assembly.language);
  const std::vector<std::string> lines = split_lines(output);
  std::string kept;
  bool in_teachers_file = false;
  bool follows_teachers_place = false;
  bool is_dropping = false;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::string& line = lines[i];
    const std::optional<bool> place = names_teachers_place(line, assembly);
    in_teachers_file = place.value_or(in_teachers_file);
    const std::optional<std::string_view> shown = after_margin(line);
    const std::string_view text = shown.value_or(trim(line));
    is_dropping = (shown && in_teachers_file) || (is_dropping && is_row_of_marks(text)) ||
                  (follows_teachers_place && !place && quotes_named_line(lines, i)) ||
                  (place == true && contains(line, ": warning: ")) ||
                  (!text.empty() && teachers.contains(text) && !students.contains(text));
    follows_teachers_place = place == true;
    if (!is_dropping) kept += without_condition(line, assembly) + "\n";
  }
  if (!output.ends_with('\n') && !kept.empty()) kept.pop_back();
  return kept;
}

void mark_provided_places(const Assembly& assembly, std::string& output) {
  std::vector<std::string> lines = split(output, '\n');
  for (std::string& line : lines) {
    const std::string file = line.substr(0, line.find(':'));
    if (file != line && is_in_teachers_file({.place = {file}}, assembly)) {
      line.replace(0, file.size(), ("provided" / fs::path(file)).lexically_normal());
    }
  }
  output = join(lines, "\n");
}

}  // namespace gauntlet::compile

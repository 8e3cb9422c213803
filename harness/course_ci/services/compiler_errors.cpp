#include "course_ci/services/compiler_errors.hpp"

#include <algorithm>
#include <optional>

#include "support/text.hpp"

namespace gauntlet::course_ci {
namespace {

bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

// 0 where `text` does not start with a number.
std::int64_t take_number(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return parse_integer(digits).value_or(0);
}

// Reads FILE, `before_line`, LINE and perhaps `before_column`, COLUMN. The rest is the message.
std::optional<CompilerError> read_place(std::string_view text, std::string_view before_line,
                                        std::string_view before_column) {
  const std::size_t end_of_file = text.find(before_line);
  if (end_of_file == 0 || end_of_file == std::string_view::npos) return std::nullopt;
  CompilerError error{.file = std::string(text.substr(0, end_of_file))};
  text.remove_prefix(end_of_file + before_line.size());
  error.line = take_number(text);
  if (error.line == 0) return std::nullopt;
  if (take_prefix(text, before_column)) error.column = take_number(text);
  error.message = trim(text.substr(std::min(text.size(), text.find_first_not_of(":)"))));
  return error;
}

// "sum.c:3:7: error: …" and "sum.pas(3,7) Error: …". Go leaves out the word "error".
std::optional<CompilerError> read_one_line_error(std::string_view line) {
  if (line.starts_with(' ')) return std::nullopt;
  std::optional<CompilerError> error = read_place(line, ":", ":");
  if (!error) error = read_place(line, "(", ",");
  if (!error) return std::nullopt;
  std::string_view message = error->message;
  for (const char* const severity : {"error: ", "fatal error: ", "Error: ", "Fatal: "}) {
    if (!take_prefix(message, severity)) continue;
    error->message = std::string(message);
    return error;
  }
  return error->file.ends_with(".go") ? error : std::nullopt;
}

}  // namespace

std::vector<CompilerError> find_compiler_errors(std::string_view output) {
  std::vector<CompilerError> errors;
  std::string rust_message;                   // comes before its place
  std::optional<CompilerError> python_place;  // comes before its message
  for (const std::string& line : split_lines(output)) {
    std::string_view rest = trim(line);
    std::optional<CompilerError> error;
    if (take_prefix(rest, "File \"")) {
      python_place = read_place(rest, "\", line ", ":");
    } else if (take_prefix(rest, "--> ")) {
      if (!rust_message.empty()) error = read_place(rest, ":", ":");
      if (error) error->message = rust_message;
    } else if (python_place && !line.starts_with(' ') && contains(line, "Error: ")) {
      error.swap(python_place);
      error->message = line;
    } else {
      error = read_one_line_error(line);
    }
    rust_message = line.starts_with("error") ? line : "";
    if (error && !has(errors, *error)) errors.push_back(*error);
  }
  return errors;
}

}  // namespace gauntlet::course_ci

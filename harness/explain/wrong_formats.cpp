#include "explain/wrong_formats.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "explain/suspect.hpp"
#include "support/text.hpp"

namespace gauntlet::explain {
namespace {

// What matters about a type that a format wants or gets.
struct ArgumentType {
  bool is_pointer;
  bool is_real;
  std::string name;  // without const, stars and spaces
};

ArgumentType argument_type(const std::string& text) {
  std::string name = text;
  for (const char* part : {"const", "*", " "}) name = replace_all(name, part, "");
  return {contains(text, "*"), contains(text, "float") || contains(text, "double"), name};
}

// GCC says: format '%f' expects argument of type 'float *', but argument 2 has type 'double *'.
// Where a type has another name, {aka 'double'} follows it.
std::string what_is_wrong(const compile::Message& message) {
  const std::vector<std::string> quoted = message.quoted();
  if (!message.text.starts_with("format ") || quoted.size() < 2) return "";
  const std::string& format = quoted[0];
  if (message.says_any({"expects a matching"})) return fmt::format("`{}` has no argument", format);
  if (quoted.size() < 3 || !message.says_any({"expects argument of type"})) return "";
  const ArgumentType wanted = argument_type(quoted[1]);
  const ArgumentType given = argument_type(quoted.back());
  if (wanted.is_pointer && !given.is_pointer) {
    if (format.ends_with('s')) return fmt::format("`{}` needs an array of `char`", format);
    if (format.ends_with('p')) return "";
    return fmt::format("`{}` needs the address of a variable, so an `&` is missing", format);
  }
  const bool is_mismatch =
      wanted.is_pointer != given.is_pointer || wanted.is_real != given.is_real ||
      (wanted.is_real && !given.name.starts_with(wanted.name + "(") && wanted.name != given.name);
  if (!is_mismatch) return "";
  return fmt::format("`{}` is for the type `{}`, but it gets `{}`", format, quoted[1],
                     quoted.back());
}

}  // namespace

std::string describe_wrong_format(const compile::Messages& messages, const source::Sources& own) {
  for (const compile::Message& message : messages) {
    const auto file = file_named(own, message.place.file);
    const std::string wrong = what_is_wrong(message);
    if (!file || wrong.empty()) continue;
    return fmt::format("The format at {} is wrong: {}.",
                       describe_line(own, *file, message.place.line), wrong);
  }
  return "";
}

}  // namespace gauntlet::explain

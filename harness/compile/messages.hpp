// A compiler's output as values. This is the only place that knows how compilers lay it out.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gauntlet::compile {

// Lines and columns count from 1, and are 0 where the compiler gives none.
struct Place {
  std::string file;
  std::size_t line = 0;
  std::size_t column = 0;

  auto operator<=>(const Place&) const = default;
};

// `other` is for a line that names no severity, as many of a linker's lines do.
enum class Severity : std::uint8_t { other, note, warning, error };

struct Message {
  Place place;
  Severity severity = Severity::other;
  std::string text;  // the whole line, for a message without a place

  bool operator==(const Message&) const = default;
  bool says_any(std::initializer_list<std::string_view> signs) const;
  // The names, types and formats that the text has in quotes, but for a suggested spelling.
  std::vector<std::string> quoted() const;
};
using Messages = std::vector<Message>;

// Knows the forms of GCC, Clang, their linkers, javac, Go, rustc, Free Pascal, Python and Node. The
// indented lines in which they show the source are left out.
Messages parse_messages(std::string_view output);

// Returns the output of GCC or Clang with other text for the lines of source that it shows. Where
// `text_at` gives a text, that replaces the line, and the marks below the line are left out.
std::string with_source_lines(
    std::string_view output,
    const std::function<std::optional<std::string>(const Place&)>& text_at);

// Whether the text of any message holds any of the signs.
bool says_any(const Messages& messages, std::initializer_list<std::string_view> signs);

}  // namespace gauntlet::compile

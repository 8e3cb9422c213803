// The fields of a format, such as %5.2f, in the text of a string literal.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace gauntlet::source {

struct FormatField {
  std::size_t offset = 0;
  std::string_view text;

  std::size_t end() const { return offset + text.size(); }
  // The letters at its end: "lld" of "%5lld".
  std::string_view letters() const {
    return text.substr(text.find_last_not_of("hlLqzdiuxXocsfegEG") + 1);
  }
};

// With `braces`, Python's {name:.2f} is a field too.
std::vector<FormatField> format_fields(std::string_view literal, bool braces);

}  // namespace gauntlet::source

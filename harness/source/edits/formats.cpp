#include "source/edits/formats.hpp"

#include "support/text.hpp"

namespace gauntlet::source {

std::vector<FormatField> format_fields(std::string_view literal, bool braces) {
  std::vector<FormatField> fields;
  for (std::size_t i = 0; i + 1 < literal.size(); ++i) {
    std::size_t last = std::string_view::npos;
    if (literal[i] == '%' && literal[i + 1] == '%') {
      ++i;
    } else if (literal[i] == '%') {
      last = literal.find_first_not_of("0123456789.+-*#hlLqz", i + 1);
      if (last < literal.size() && literal[last] == '[') {
        last = literal.find(']', last);
      } else if (last < literal.size() && !contains("diuxXocsfegEG", literal.substr(last, 1))) {
        continue;
      }
    } else if (braces && literal[i] == '{') {
      last = literal.find('}', i);
    }
    if (last == std::string_view::npos) continue;
    fields.push_back({i, literal.substr(i, last + 1 - i)});
    i = last;
  }
  return fields;
}

}  // namespace gauntlet::source

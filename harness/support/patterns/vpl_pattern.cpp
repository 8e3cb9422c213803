#include "support/patterns/vpl_pattern.hpp"

#include "support/patterns/pattern.hpp"
#include "support/text.hpp"

namespace gauntlet::inline support {
namespace {

// Takes a set such as [^]a-z[:digit:]] from the front. In it, POSIX takes a backslash as it is.
std::string take_set(std::string_view& rest, bool stops_at_lines) {
  const bool is_negated = rest.starts_with("[^");
  std::string set = is_negated ? "[^" : "[";
  rest.remove_prefix(set.size());
  for (bool is_first = true; !rest.empty() && (is_first || rest.front() != ']'); is_first = false) {
    const std::size_t class_end = rest.starts_with("[:") ? rest.find(":]") : std::string_view::npos;
    const std::size_t size = class_end != std::string_view::npos ? class_end + 2 : 1;
    const bool is_special = size == 1 && (contains("\\[]", rest.substr(0, 1)) ||
                                          rest.starts_with("-]") || (is_first && rest[0] == '-'));
    set += (is_special ? "\\" : "") + std::string(rest.substr(0, size));
    rest.remove_prefix(size);
  }
  if (rest.empty()) return set;
  rest.remove_prefix(1);
  return set + (is_negated && stops_at_lines ? "\\n]" : "]");
}

// The GNU C library knows a few escapes, and takes any other letter for itself: \d is d.
std::string escape_for(char c) {
  if (c == '<' || c == '>') return "\\b";
  if (c == '`' || c == '\'') return c == '`' ? "\\A" : "\\z";
  // A digit is a back reference, which RE2 refuses.
  if (contains("wWsSbB123456789", {&c, 1})) return {'\\', c};
  return literal_pattern({c});
}

}  // namespace

std::optional<std::string> pattern_of_vpl_output(std::string_view output) {
  output = trim(output);
  const std::size_t end = output.rfind('/');
  if (output.size() < 3 || !output.starts_with('/') || end == 0) return std::nullopt;
  const std::string_view flags = output.substr(end + 1);
  if (flags.find_first_not_of("im ") != std::string_view::npos) return "(?";
  const bool by_lines = contains(flags, "m");
  std::string pattern = contains(flags, "i") ? "(?i)" : "";
  pattern += by_lines ? "" : "(?s-m)";
  for (std::string_view rest = output.substr(1, end - 1); !rest.empty();) {
    if (rest.front() == '[') {
      pattern += take_set(rest, by_lines);
    } else if (rest.front() == '\\' && rest.size() > 1) {
      pattern += escape_for(rest[1]);
      rest.remove_prefix(2);
    } else {
      pattern += rest.front();
      rest.remove_prefix(1);
    }
  }
  return pattern;
}

}  // namespace gauntlet::inline support

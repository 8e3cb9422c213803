#include "author/verify/source_change.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/text.hpp"

namespace gauntlet::author {
namespace {

std::string line_from(std::string_view text, std::size_t start) {
  return std::string(trim(text.substr(start, text.find('\n', start) - start)));
}

}  // namespace

SourceChange describe_change(std::string_view text, const source::Splice& splice) {
  const std::string_view earlier = text.substr(0, splice.offset);
  const std::size_t line_start = earlier.rfind('\n') + 1;  // npos + 1 is 0
  const std::string_view old_text = text.substr(splice.offset, splice.length);
  const bool drops = splice.text.empty() || splice.text == ";" || splice.text == "pass";
  return {.line = 1 + static_cast<int>(std::ranges::count(earlier, '\n')),
          .column = 1 + static_cast<int>(splice.offset - line_start),
          .description = drops ? fmt::format("`{}` is dropped", line_from(old_text, 0))
                               : fmt::format("`{}` becomes `{}`", old_text, splice.text),
          .before = line_from(text, line_start),
          .after = line_from(source::edited(text, {splice}), line_start)};
}

}  // namespace gauntlet::author

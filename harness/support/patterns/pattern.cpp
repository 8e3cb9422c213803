#include "support/patterns/pattern.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <vector>

#include "support/error.hpp"
#include "support/printable.hpp"

namespace gauntlet::inline support {
namespace {

RE2::Options options_for(const std::string& pattern, bool ignore_case) {
  RE2::Options options(RE2::Quiet);
  options.set_case_sensitive(!ignore_case);
  if (!is_valid_utf8(pattern)) options.set_encoding(RE2::Options::EncodingLatin1);
  return options;
}

}  // namespace

std::optional<std::string> why_pattern_is_invalid(const std::string& pattern) {
  const RE2 compiled(pattern, options_for(pattern, false));
  return compiled.ok() ? std::nullopt : std::optional(compiled.error());
}

std::optional<std::string_view> find_pattern(const std::string& pattern, std::string_view text,
                                             bool ignore_case) {
  const RE2 compiled("(?m)" + pattern, options_for(pattern, ignore_case));
  if (!compiled.ok()) throw LastingMachineError("a pattern cannot be used: " + compiled.error());
  re2::StringPiece found;
  if (!compiled.Match({text.data(), text.size()}, 0, text.size(), RE2::UNANCHORED, &found, 1)) {
    return std::nullopt;
  }
  return std::string_view(found.data(), found.size());
}

std::map<std::string, std::string> named_parts(const std::string& pattern, std::string_view text) {
  const RE2 compiled(pattern, options_for(pattern, true));
  const int count = std::max(compiled.NumberOfCapturingGroups(), 0) + 1;
  std::vector<re2::StringPiece> found(count);
  std::map<std::string, std::string> parts;
  if (!compiled.Match({text.data(), text.size()}, 0, text.size(), RE2::UNANCHORED, found.data(),
                      count)) {
    return parts;
  }
  for (const auto& [name, index] : compiled.NamedCapturingGroups()) {
    if (!found[index].empty()) parts[name] = std::string(found[index]);
  }
  return parts;
}

std::string literal_pattern(const std::string& text) { return RE2::QuoteMeta(text); }

}  // namespace gauntlet::inline support

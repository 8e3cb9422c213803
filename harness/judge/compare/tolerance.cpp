#include "judge/compare/modes.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <optional>
#include <string>

namespace gauntlet::judge {
namespace {

std::optional<long double> parse_decimal(std::string_view token) {
  if (token.find_first_not_of("0123456789+-.eE") != std::string_view::npos) return std::nullopt;
  const std::string text(token);
  char* end = nullptr;
  const long double value = std::strtold(text.c_str(), &end);
  if (text.empty() || *end != '\0' || !std::isfinite(value)) return std::nullopt;
  return value;
}

}  // namespace

bool within_tolerance(std::string_view expected, std::string_view actual, const Comparison& rules) {
  if (rules.exact_integers && expected.find_first_of(".eE") == std::string_view::npos) return false;
  const auto wanted = parse_decimal(expected);
  const auto got = parse_decimal(actual);
  if (!wanted || !got) return false;
  const long double allowed =
      std::max<long double>(rules.absolute_tolerance.value_or(0),
                            rules.relative_tolerance.value_or(0) * std::abs(*wanted));
  // In binary, 0.51 - 0.5 is slightly more than 0.01, so a little is added to the tolerance.
  constexpr long double kRounding = 1 + 1e-9L;
  return std::abs(*wanted - *got) <= allowed * kRounding;
}

}  // namespace gauntlet::judge

#include "author/verify/verification.hpp"

#include <algorithm>
#include <utility>

namespace gauntlet::author {

Check skipped_check(std::string name, std::string reason) {
  return {.name = std::move(name), .summary = std::move(reason), .skipped = true};
}

std::string status_of(const Check& check) {
  if (!check.errors.empty()) return "failed";
  if (!check.warnings.empty()) return "warned";
  return check.skipped ? "skipped" : "passed";
}

bool is_sound(const Verification& verification) {
  return std::ranges::all_of(verification.checks,
                             [](const Check& check) { return check.errors.empty(); });
}

}  // namespace gauntlet::author

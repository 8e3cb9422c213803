#include "model/overrides.hpp"

namespace gauntlet {
namespace {

template <typename Change>
void change_case_options(Problem& problem, Change change) {
  for (Group& group : problem.groups) {
    for (CaseSpec& spec : group.cases) {
      if (!spec.options) continue;
      auto changed = std::make_shared<CaseOptions>(*spec.options);
      change(*changed);
      spec.options = std::move(changed);
    }
  }
}

}  // namespace

Limits limits_with(Limits limits, const CaseOptions& options) {
  limits.time_seconds = options.time_seconds.value_or(limits.time_seconds);
  limits.memory_mib = options.memory_mib.value_or(limits.memory_mib);
  return limits;
}

void override_limits(Problem& problem, std::optional<double> seconds,
                     std::optional<double> mebibytes) {
  if (!seconds && !mebibytes) return;
  problem.limits = limits_with(problem.limits, {.time_seconds = seconds, .memory_mib = mebibytes});
  if (seconds) problem.time_rule.reset();
  change_case_options(problem, [&](CaseOptions& options) {
    if (seconds) options.time_seconds.reset();
    if (mebibytes) options.memory_mib.reset();
  });
}

void override_compare_mode(Problem& problem, CompareMode mode) {
  problem.comparison.mode = mode;
  change_case_options(problem, [&](CaseOptions& options) {
    if (options.comparison) options.comparison->mode = mode;
  });
}

}  // namespace gauntlet

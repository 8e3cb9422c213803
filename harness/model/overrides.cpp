#include "model/overrides.hpp"

#include <set>

namespace gauntlet::inline model {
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
  const auto change = [&](Comparison& rules) {
    if (mode == CompareMode::exact) rules = {};
    rules.mode = mode;
    if (mode == CompareMode::unordered && (rules.absolute_tolerance || rules.relative_tolerance)) {
      throw InputError("--compare",
                       problem.name + " has a tolerance, which 'unordered' cannot allow",
                       "Use another mode.");
    }
  };
  change(problem.comparison);
  change_case_options(problem, [&](CaseOptions& options) {
    if (options.comparison) change(*options.comparison);
  });
}

void lift_common_limits(Problem& problem) {
  std::set<std::optional<double>> seconds;
  std::set<std::optional<double>> mebibytes;
  for (const Group& group : problem.groups) {
    for (const CaseSpec& spec : group.cases) {
      seconds.insert(spec.options ? spec.options->time_seconds : std::nullopt);
      mebibytes.insert(spec.options ? spec.options->memory_mib : std::nullopt);
    }
  }
  const auto common = [](const auto& all) { return all.size() == 1 ? *all.begin() : std::nullopt; };
  override_limits(problem, common(seconds), common(mebibytes));
}

}  // namespace gauntlet::inline model

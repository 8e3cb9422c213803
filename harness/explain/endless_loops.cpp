#include "explain/endless_loops.hpp"

#include <algorithm>

namespace gauntlet::explain {

compile::Program hurried(compile::Program program, const Limits& limits, double share) {
  const double limit = compile::command_for(program, limits).limits.cpu_seconds;
  program.time_share = share * std::min(1.0, program.time_factor / limit);
  return program;
}

SearchOutcome search_for_endless_loop(Trials& trials, const compile::Program& program,
                                      const SearchOptions& options) {
  constexpr double kShare = 0.1;
  constexpr double kLimitsForShrinking = 2;
  const Limits& limits = trials.problem().defaults.limits;
  const double limit = compile::command_for(program, limits).limits.cpu_seconds;
  SearchOptions brief = options;
  brief.shrink_seconds = std::min(options.shrink_seconds, kLimitsForShrinking * limit);

  SearchOutcome outcome = search(trials, hurried(program, limits, kShare), brief);
  if (!outcome.finding) return outcome;
  Counterexample& example = outcome.finding->counterexample;
  if (example.verdict == Verdict::TLE) {
    const Trial whole = trials.rerun(program, {example.input, example.expected});
    if (whole.result.verdict == Verdict::TLE) {
      example.actual = whole.actual;
      example.message = whole.result.message;
      return outcome;
    }
  }
  // Another kind of failure is searched for again too, as the hurry may have cut its shrinking
  // short.
  return search(trials, program, options);
}

}  // namespace gauntlet::explain

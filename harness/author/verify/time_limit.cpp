#include "author/verify/time_limit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "author/verify/placed_case.hpp"
#include "author/verify/solutions.hpp"
#include "judge/group_builds.hpp"
#include "render/details.hpp"
#include "support/text.hpp"

namespace gauntlet::author {
namespace {

// The defaults of the ICPC package format.
constexpr double kRightMargin = 2;
constexpr double kSlowMargin = 1.5;

// A suggested limit leaves this much margin where it can, which is more than the least.
constexpr double kComfortableMargin = 3;
constexpr double kUsualLimit = 1;

// Times are given as if every case had the problem's limit, and every language were as fast as C++.
double seconds_of(const Problem& problem, const compile::Program& program, const Case& test,
                  const CaseResult& result) {
  const double factor = test.limits.time_factors ? program.time_factor : 1;
  const double limit = test.limits.time_seconds * factor + program.start_seconds;
  return result.cpu_ms / 1000 / limit * problem.defaults.limits.time_seconds;
}

bool slower_first(const TimedRun& left, const TimedRun& right) {
  return left.seconds > right.seconds;
}

// Whether the solution's score would fall if this case ran out of time.
bool earns_with(const Group& group, const GroupResult& result, const CaseResult& test) {
  return test.verdict == Verdict::AC &&
         (result.verdict == Verdict::AC || uses_weights(group.scoring));
}

// A run that seems too near the limit may have been disturbed, so it gets a second try.
std::optional<TimedRun> slowest_earning_run(compile::Resources& resources, const Suite& suite,
                                            const JudgedSolution& solution) {
  const double allowed = suite.problem.defaults.limits.time_seconds / kRightMargin;
  const compile::Build build = solution.build();
  judge::GroupBuilds builds(resources, suite.problem, build);
  std::optional<TimedRun> slowest;
  for (std::size_t g = 0; g < suite.problem.groups.size(); ++g) {
    if (suite.problem.groups[g].has_derived_cases()) continue;
    const GroupResult& group = solution.result.groups[g];
    for (std::size_t c = 0; c < group.cases.size(); ++c) {
      const CaseResult& test = group.cases[c];
      const Case& declared = suite.problem.groups[g].cases[c];
      if (!earns_with(suite.problem.groups[g], group, test)) continue;
      const compile::Program& program = builds.of(g).program.value();
      double seconds = seconds_of(suite.problem, program, declared, test);
      if (slowest && seconds <= slowest->seconds) continue;
      if (seconds > allowed) {
        const CaseResult again = judge::judge_case(resources, program, declared);
        if (again.verdict == Verdict::AC) {
          seconds = std::min(seconds, seconds_of(suite.problem, program, declared, again));
        }
      }
      if (slowest && seconds <= slowest->seconds) continue;
      slowest = {
          .solution = solution.name, .test = group.name + '/' + test.name, .seconds = seconds};
    }
  }
  return slowest;
}

// The case of the group that takes the solution longest. A TLE counts as `time_limit`, if given.
TimedRun longest_run(const Problem& problem, const JudgedSolution& solution,
                     const GroupResult& group, std::optional<double> time_limit) {
  const std::vector<Case>& cases =
      std::ranges::find(problem.groups, group.name, &Group::name)->cases;
  TimedRun longest{.solution = solution.name};
  for (std::size_t i = 0; i < cases.size(); ++i) {
    const CaseResult& test = group.cases[i];
    const bool stopped = test.verdict == Verdict::TLE && time_limit;
    const double seconds =
        stopped ? *time_limit : seconds_of(problem, solution.program, cases[i], test);
    if (seconds > longest.seconds) {
      longest = {solution.name, group.name + '/' + test.name, seconds, stopped};
    }
  }
  return longest;
}

// For each group that the solution loses to the clock alone, the case that takes it longest.
std::vector<TimedRun> too_slow_runs(compile::Resources& resources, const Suite& suite,
                                    const JudgedSolution& solution, bool rerun) {
  const double longer_limit = suite.problem.defaults.limits.time_seconds * kSlowMargin;
  std::vector<TimedRun> runs;
  std::vector<std::string> in_doubt;
  for (const GroupResult& group : solution.result.groups) {
    // A group under memcheck has the times of its base group.
    if (group.verdict != Verdict::TLE ||
        std::ranges::find(suite.problem.groups, group.name, &Group::name)->has_derived_cases()) {
      continue;
    }
    // The judge lets a run go on for a while past its limit, which often shows the margin already.
    if (longest_run(suite.problem, solution, group, std::nullopt).seconds >= longer_limit) {
      runs.push_back(longest_run(suite.problem, solution, group, longer_limit));
    } else {
      in_doubt.push_back(group.name);
    }
  }
  if (in_doubt.empty()) return runs;

  Suite part = only_groups(suite, [&](const Group& group) { return has(in_doubt, group.name); });
  change_cases(part.problem, [](Case& test) { test.limits.time_seconds *= kSlowMargin; });
  for (Group& group : part.problem.groups) group.scoring = Scoring::pass_fail;
  const Result longer = judge::judge(resources, part, solution.build(), {.rerun = rerun});
  if (longer.verdict == Verdict::JE) throw_judge_error(suite.problem, longer, solution.name);
  for (const GroupResult& group : longer.groups) {
    if (group.verdict == Verdict::AC || group.verdict == Verdict::TLE) {
      runs.push_back(longest_run(suite.problem, solution, group, longer_limit));
    }
  }
  return runs;
}

std::string seconds_text(double seconds) { return format_number(seconds, 3) + " s"; }

std::string timing_summary(const Timing& timing, const TimedRun& right) {
  std::string summary = fmt::format("limit {}; slowest right {}", seconds_text(timing.limit),
                                    seconds_text(right.seconds));
  if (const auto& slow = timing.fastest_too_slow) {
    summary += fmt::format("; fastest too slow {}{}", slow->stopped ? "over " : "",
                           seconds_text(slow->seconds));
  }
  if (timing.suggested_limit) summary += "; suggested " + seconds_text(*timing.suggested_limit);
  return summary;
}

}  // namespace

std::optional<double> suggest_limit(double slowest_right,
                                    const std::optional<TimedRun>& fastest_too_slow) {
  const double comfortable =
      std::max(kUsualLimit, std::ceil(slowest_right * kComfortableMargin * 2) / 2);
  if (!fastest_too_slow) return comfortable;
  const double lowest = slowest_right * kRightMargin;
  const double highest = fastest_too_slow->seconds / kSlowMargin;
  if (comfortable <= highest) return comfortable;
  // A solution that was stopped is known to miss the present limit, and may well miss a longer one.
  if (fastest_too_slow->stopped) return lowest <= highest ? highest : comfortable;
  if (lowest > highest) return std::nullopt;
  const double middle = (lowest + highest) / 2;
  const double rounded = std::round(middle * 20) / 20;
  return rounded >= lowest && rounded <= highest && rounded > 0 ? rounded : middle;
}

Timing measure_timing(compile::Resources& resources, const Suite& suite,
                      const std::vector<JudgedSolution>& solutions,
                      const judge::JudgeOptions& options) {
  std::vector<std::vector<TimedRun>> slow_runs(solutions.size());
  resources.workers.for_each(solutions.size(), [&](std::size_t i) {
    if (has(solutions[i].declared.verdicts, Verdict::TLE)) {
      slow_runs[i] = too_slow_runs(resources, suite, solutions[i], options.rerun);
    }
  });

  std::vector<TimedRun> right;
  std::vector<TimedRun> slow;
  for (std::size_t i = 0; i < solutions.size(); ++i) {
    const SampleSolution& declared = solutions[i].declared;
    // A solution that may either pass or fail is declared to be near the limit.
    if (has(declared.verdicts, Verdict::AC) && declared.verdicts.size() > 1) continue;
    slow.insert(slow.end(), slow_runs[i].begin(), slow_runs[i].end());
    if (!has(declared.verdicts, Verdict::AC) && !declared.score && declared.step == 0) continue;
    if (auto run = slowest_earning_run(resources, suite, solutions[i])) right.push_back(*run);
  }
  std::ranges::stable_sort(right, slower_first);
  std::ranges::stable_sort(slow, slower_first);

  Timing timing{.limit = suite.problem.defaults.limits.time_seconds};
  if (!slow.empty()) timing.fastest_too_slow = slow.back();
  if (!right.empty()) {
    timing.slowest_right = right.front();
    timing.suggested_limit = suggest_limit(right.front().seconds, timing.fastest_too_slow);
  }
  return timing;
}

Check check_time_limit(const Problem& problem, const Timing& timing) {
  if (!timing.slowest_right) return skipped_check("time-limit", "no solution passes a group");
  const TimedRun& right = *timing.slowest_right;
  Check check{.name = "time-limit", .summary = timing_summary(timing, right)};
  const std::string remedy =
      timing.suggested_limit
          ? fmt::format("Try a time limit of {}.", seconds_text(*timing.suggested_limit))
          : "No limit leaves both margins: make the cases tell the solutions further apart.";
  const auto fail = [&](const TimedRun& run, std::string_view consequence) {
    check.errors.push_back(
        {.file = (problem.folder / run.solution).lexically_normal(),
         .cause = fmt::format("takes {} of the {} limit on {}, so {}", seconds_text(run.seconds),
                              seconds_text(timing.limit), run.test, consequence),
         .remedy = remedy});
  };
  if (right.seconds * kRightMargin > timing.limit) fail(right, "a slower machine may fail it");
  if (timing.fastest_too_slow && !timing.fastest_too_slow->stopped) {
    fail(*timing.fastest_too_slow, "a faster machine may pass it");
  }
  return check;
}

}  // namespace gauntlet::author

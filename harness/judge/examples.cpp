#include "judge/examples.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "judge/cases/suite.hpp"
#include "judge/judge.hpp"
#include "support/hash.hpp"

namespace gauntlet::judge {
namespace {

constexpr double kLongestExampleSeconds = 30;

InputError no_time_limit(const Problem& problem, const std::string& reason) {
  return {problem.file, "no time limit can be derived: " + reason,
          "Pass --time-limit, or give the problem a time limit."};
}

std::optional<compile::Program> program_of(compile::Resources& resources, const Problem& problem,
                                           const SampleSolution& solution) {
  try {
    return build_solution(resources, problem, solution).program;
  } catch (const compile::MissingToolchain&) {
    return std::nullopt;
  }
}

// Its longest time on the cases where it must be fast enough. Nothing if it cannot run here.
std::optional<double> time_solution(compile::Resources& resources, const Suite& suite,
                                    const SampleSolution& solution) {
  const Problem& problem = suite.problem;
  const std::optional<compile::Program> program = program_of(resources, problem, solution);
  if (!program) return std::nullopt;
  const std::string name = solution.program.parent_path().filename() / solution.program.filename();
  const std::set<std::string> timed(solution.timed_cases.begin(), solution.timed_cases.end());
  const double factor = problem.defaults.limits.time_factors ? program->time_factor : 1;
  double longest = 0;
  for (const Group& group : problem.groups) {
    for (const Case& test : group.cases) {
      if (!timed.empty() && !timed.contains(label_of(group, test))) continue;
      const CaseResult result = judge_case(resources, *program, test);
      if (result.verdict == Verdict::JE) throw MachineError(name + ": " + result.message);
      if (result.verdict == Verdict::TLE) {
        throw no_time_limit(problem, name + ": " + result.message);
      }
      longest = std::max(longest, result.cpu_ms / 1000 / factor);
    }
  }
  return longest;
}

void measure_time_limit(compile::Resources& resources, Suite suite, const TimeRule& rule,
                        const fs::path& entry) {
  override_limits(suite.problem, kLongestExampleSeconds, std::nullopt);
  std::vector<SampleSolution> solutions = suite.problem.solutions;
  std::erase_if(solutions, std::not_fn(&SampleSolution::timed));
  std::vector<std::optional<double>> times(solutions.size());
  resources.workers.for_each(solutions.size(), [&](std::size_t i) {
    times[i] = time_solution(resources, suite, solutions[i]);
  });

  const auto slowest = std::ranges::max_element(times);
  const std::optional<double> seconds = slowest == times.end() ? std::nullopt : *slowest;
  if (!seconds) throw no_time_limit(suite.problem, "no accepted submission can be built here");
  const double limit =
      rule.resolution * std::max(1.0, std::ceil(*seconds * rule.multiplier / rule.resolution));
  std::string note =
      fmt::format("the time limit of {} s is derived from {}", format_number(limit, 3),
                  plural(times.size() - std::ranges::count(times, std::optional<double>()),
                         "example submission"));
  if (const auto skipped = std::ranges::count(times, std::optional<double>())) {
    note += fmt::format("; {} more cannot be built here", skipped);
  }
  write_file(entry / "seconds", format_number(limit, 6));
  write_file(entry / "note", note);
}

std::string time_limit_key(compile::Resources& resources, const std::string& cases_hash,
                           const TimeRule& rule) {
  const Problem& problem = *rule.whole;
  Key key;
  key.add("time limit").add(cases_hash).add_number(rule.multiplier).add_number(rule.resolution);
  key.add_number(problem.defaults.limits.memory_mib)
      .add(problem.defaults.limits.time_factors ? "factors" : "");
  if (problem.checker()) {
    key.add(resources.builder.teacher_files().program_hash(problem.checker()->program));
  }
  // A program's key holds its sources, its toolchain and the tier of isolation.
  for (const SampleSolution& solution : problem.solutions) {
    if (!solution.timed) continue;
    const std::optional<compile::Program> program = program_of(resources, problem, solution);
    key.add(program ? program->key : "").add_number(program ? program->time_factor : 0);
    key.add_all(solution.timed_cases);
  }
  return key.hex();
}

}  // namespace

compile::Build build_solution(compile::Resources& resources, const Problem& problem,
                              const SampleSolution& solution) {
  compile::BuildOptions options = compile::submission_options(problem);
  if (!solution.language.empty()) {
    const std::vector<source::Language>& languages = resources.builder.toolchains().languages();
    if (std::ranges::find(languages, solution.language, &source::Language::name) ==
        languages.end()) {
      throw compile::MissingToolchain(solution.language + " is not in the table of languages");
    }
    options.languages = {solution.language};
  }
  source::Sources sources = problem.is_project()
                                ? source::read_sources(solution.program, true)
                                : resources.builder.teacher_files().solution(solution.program);
  if (sources.files.contains(solution.main)) sources.main = solution.main;
  if (sources.files.contains(solution.main + ".java")) {
    sources.main = solution.main + ".java";
  }
  return resources.builder.build(sources, options);
}

std::string derive_time_limit(compile::Resources& resources, Suite& suite) {
  if (!suite.problem.time_rule) return "";
  const TimeRule rule = *suite.problem.time_rule;
  const auto whole = [&] { return build_suite(resources, *rule.whole, suite.seed); };
  const bool is_whole = count_cases(suite.problem) == count_cases(*rule.whole);
  const StoreEntry entry = resources.store.obtain(
      time_limit_key(resources, is_whole ? suite.hash : whole().hash, rule),
      [&](const fs::path& folder) { measure_time_limit(resources, whole(), rule, folder); });
  override_limits(suite.problem, parse_number(read_file(entry.folder / "seconds")), std::nullopt);
  return read_file(entry.folder / "note");
}

}  // namespace gauntlet::judge

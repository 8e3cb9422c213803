#include "judge/examples.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "formats/icpc/icpc.hpp"
#include "judge/judge.hpp"
#include "model/overrides.hpp"
#include "support/hash.hpp"

namespace gauntlet::judge {
namespace {

constexpr double kLongestExampleSeconds = 30;

std::size_t count_cases(const Problem& problem) {
  std::size_t count = 0;
  for (const Group& group : problem.groups) count += group.cases.size();
  return count;
}

InputError no_time_limit(const Problem& problem, const std::string& reason) {
  return {problem.file, "no time limit can be derived: " + reason,
          "Pass --time-limit, or set limits.time_limit in problem.yaml."};
}

// Its longest time on the cases where it must be fast enough. Nothing if it cannot run here.
std::optional<double> time_example(compile::Resources& resources, const Suite& suite,
                                   const SampleSolution& example) {
  const Problem& problem = suite.problem;
  compile::Build build;
  try {
    build = build_example(resources, problem, example);
  } catch (const compile::MissingToolchain&) {
    return std::nullopt;
  }
  if (!build.program) return std::nullopt;
  const double factor = problem.limits.time_factors ? build.program->time_factor : 1;
  double longest = 0;
  for (std::size_t g = 0; g < suite.cases.size(); ++g) {
    for (std::size_t i = 0; i < suite.cases[g].size(); ++i) {
      const auto counts = [&](const Expectation& expected) {
        return expected.sets_time_limit &&
               applies_to(expected, problem, problem.groups[g].cases[i]);
      };
      if (std::ranges::none_of(example.expectations, counts)) continue;
      const CaseResult result = judge_case(resources, problem, *build.program, suite.cases[g][i]);
      if (result.verdict == Verdict::JE) throw MachineError(example.name + ": " + result.message);
      if (result.verdict == Verdict::TLE) {
        throw no_time_limit(problem, example.name + ": " + result.message);
      }
      longest = std::max(longest, result.cpu_ms / 1000 / factor);
    }
  }
  return longest;
}

void measure_time_limit(compile::Resources& resources, Suite suite, const TimeRule& rule,
                        const fs::path& entry) {
  override_limits(suite.problem, kLongestExampleSeconds, std::nullopt);
  std::vector<SampleSolution> examples = suite.problem.solutions;
  std::erase_if(examples, std::not_fn(bounds_time_limit));
  std::vector<std::optional<double>> times(examples.size());
  resources.workers.for_each(examples.size(), [&](std::size_t i) {
    times[i] = time_example(resources, suite, examples[i]);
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

std::string time_limit_key(const Suite& whole, const TimeRule& rule) {
  const Problem& problem = whole.problem;
  Key key;
  key.add("time limit").add(whole.hash).add_number(rule.multiplier).add_number(rule.resolution);
  key.add_number(problem.limits.memory_mib).add(problem.limits.time_factors ? "factors" : "");
  if (problem.checker) key.add(source::read_trusted_sources(problem.checker->program).hash());
  for (const auto& [language, folder] : problem.included) {
    key.add(language).add(source::read_sources(folder).hash());
  }
  for (const SampleSolution& example : problem.solutions) {
    if (!bounds_time_limit(example)) continue;
    key.add(example.name).add(example.language).add(source::read_sources(example.program).hash());
    for (const Expectation& expected : example.expectations) {
      if (expected.sets_time_limit) key.add(expected.cases);
    }
  }
  return key.hex();
}

}  // namespace

compile::Build build_example(compile::Resources& resources, const Problem& problem,
                             const SampleSolution& example) {
  compile::BuildOptions options = compile::submission_options(problem);
  if (!example.language.empty()) {
    const std::vector<source::Language>& languages = resources.builder.toolchains().languages();
    if (std::ranges::find(languages, example.language, &source::Language::name) ==
        languages.end()) {
      throw compile::MissingToolchain(example.language + " is not in the table of languages");
    }
    options.languages = {example.language};
  }
  source::Sources sources = source::read_sources(example.program);
  if (sources.files.contains(example.entry_point)) sources.main = example.entry_point;
  if (sources.files.contains(example.entry_point + ".java")) {
    sources.main = example.entry_point + ".java";
  }
  compile::Build build = resources.builder.build(sources, options);
  if (!build.program && build.language.empty()) {
    throw compile::MissingToolchain("its language is not in the table of languages");
  }
  return build;
}

bool applies_to(const Expectation& expected, const Problem& problem, const CaseSpec& spec) {
  return expected.cases.empty() ||
         formats::matches_glob(expected.cases, formats::icpc_case_name(problem, spec));
}

std::string derive_time_limit(compile::Resources& resources, Suite& suite) {
  if (!suite.problem.time_rule) return "";
  const TimeRule rule = *suite.problem.time_rule;
  std::optional<Suite> all_cases;
  if (count_cases(suite.problem) != count_cases(*rule.whole)) {
    all_cases = build_suite(resources, *rule.whole);
  }
  Suite whole = all_cases ? std::move(*all_cases) : suite;
  whole.problem = *rule.whole;
  const StoreEntry entry = resources.store.obtain(
      time_limit_key(whole, rule),
      [&](const fs::path& folder) { measure_time_limit(resources, whole, rule, folder); });
  override_limits(suite.problem, parse_number(read_file(entry.folder / "seconds")), std::nullopt);
  return read_file(entry.folder / "note");
}

}  // namespace gauntlet::judge

#include "model/problem.hpp"

#include <algorithm>
#include <set>

namespace gauntlet::inline model {

std::size_t count_cases(const Problem& problem) {
  std::size_t count = 0;
  for (const Group& group : problem.groups) count += group.cases.size();
  return count;
}

const std::vector<Group>& every_group(const Problem& problem) {
  return problem.all_groups ? *problem.all_groups : problem.groups;
}

const Group& base_of(const Problem& problem, const Group& group) {
  if (group.memcheck.empty()) return group;
  const std::vector<Group>& groups = every_group(problem);
  const auto base = std::ranges::find(groups, group.memcheck, &Group::name);
  return base != groups.end() ? *base : group;
}

bool needs_program(const Problem& problem) {
  const std::vector<Group>& groups = every_group(problem);
  return std::ranges::any_of(groups, &Group::has_data_cases) ||
         std::ranges::all_of(groups, [](const Group& group) { return group.tests.empty(); });
}

void change_cases(Problem& problem, const std::function<void(Case&)>& change) {
  change(problem.defaults);
  for (Group& group : problem.groups) {
    for (Case& test : group.cases) change(test);
    if (group.unlisted) change(*group.unlisted);
  }
}

void override_limits(Problem& problem, std::optional<double> seconds,
                     std::optional<double> mebibytes) {
  if (seconds) problem.time_rule.reset();
  change_cases(problem, [&](Case& test) {
    test.limits.time_seconds = seconds.value_or(test.limits.time_seconds);
    test.limits.memory_mib = mebibytes.value_or(test.limits.memory_mib);
    test.origin.own_time &= !seconds;
    test.origin.own_memory &= !mebibytes;
  });
}

void override_compare_mode(Problem& problem, CompareMode mode) {
  change_cases(problem, [&](Case& test) {
    Comparison& rules = test.check.comparison;
    if (mode == CompareMode::exact) rules = {};
    rules.mode = mode;
    test.origin.chosen_mode = true;
    if (mode == CompareMode::unordered && rules.has_tolerance()) {
      throw InputError("--compare",
                       problem.name + " has a tolerance, which 'unordered' cannot allow",
                       "Use another mode.");
    }
  });
}

std::vector<std::string> bound_arguments(const Bounds& bounds) {
  std::vector<std::string> arguments;
  for (const auto& [name, value] : bounds) arguments.push_back(name + "=" + value);
  return arguments;
}

std::vector<fs::path> programs_of(const Problem& problem) {
  std::vector<fs::path> programs = problem.validators;
  programs.insert(programs.end(),
                  {problem.reference, problem.brute_force, problem.shrinker, problem.picture});
  if (const auto& checker = problem.checker()) {
    programs.insert(programs.end(), {checker->program, checker->then});
  }
  for (const auto& [name, generator] : problem.generators) programs.push_back(generator);
  for (const SampleSolution& solution : problem.solutions) programs.push_back(solution.program);
  std::erase(programs, fs::path());
  return programs;
}

std::vector<fs::path> private_paths(const Problem& problem) {
  std::set<fs::path> paths;
  const auto add = [&](const fs::path& path) {
    if (!path.empty() && (problem.folder.empty() || !is_within(path, problem.folder))) {
      paths.insert(path);
    }
  };
  const auto add_data = [&](const Case& test) {
    add(test.run.input.file);
    add(test.want.output.file);
    for (const auto& [name, content] : test.run.files) add(content.file);
    for (const auto& [name, content] : test.want.writes) add(content.file);
  };
  if (!problem.folder.empty()) paths.insert(problem.folder);
  add(problem.file);
  add(problem.archive);
  for (const fs::path& program : programs_of(problem)) add(program);
  for (const auto& [language, provided] : problem.provide) {
    for (const fs::path& path : provided) add(path);
  }
  add_data(problem.defaults);
  for (const Group& group : problem.groups) {
    for (const fs::path& path : group.tests) add(path);
    for (const Case& test : group.cases) add_data(test);
  }
  return {paths.begin(), paths.end()};
}

}  // namespace gauntlet::inline model

#include "model/problem.hpp"

#include <algorithm>
#include <set>

namespace gauntlet::inline model {

std::vector<std::string> bound_arguments(const Bounds& bounds) {
  std::vector<std::string> arguments;
  for (const auto& [name, value] : bounds) arguments.push_back(name + "=" + value);
  return arguments;
}

bool bounds_time_limit(const SampleSolution& solution) {
  return std::ranges::any_of(solution.expectations, &Expectation::sets_time_limit);
}

std::vector<fs::path> private_paths(const Problem& problem) {
  std::set<fs::path> paths;
  const auto add = [&](const fs::path& path) {
    if (!path.empty() && (problem.folder.empty() || !is_within(path, problem.folder))) {
      paths.insert(path);
    }
  };
  if (!problem.folder.empty()) paths.insert(problem.folder);
  for (const fs::path& path :
       {problem.file, problem.reference, problem.brute_force, problem.shrinker, problem.picture}) {
    add(path);
  }
  add(problem.archive);
  if (problem.checker) add(problem.checker->program);
  for (const fs::path& validator : problem.validators) add(validator);
  for (const auto& [name, generator] : problem.generators) add(generator);
  for (const SampleSolution& solution : problem.solutions) add(solution.program);
  for (const Group& group : problem.groups) {
    for (const CaseSpec& spec : group.cases) {
      if (spec.input) add(spec.input->file);
      if (spec.answer) add(spec.answer->file);
    }
  }
  return {paths.begin(), paths.end()};
}

}  // namespace gauntlet::inline model

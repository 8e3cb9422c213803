#include "cli/assigned.hpp"

#include <algorithm>

#include "cli/console.hpp"
#include "judge/examples.hpp"

namespace gauntlet::cli {

std::vector<Problem> load_assigned(const grading::Assignment& assignment,
                                   const SharedOptions& shared, const Store& store) {
  std::vector<Problem> problems;
  Diagnostics faults;
  for (const grading::AssignedProblem& assigned : assignment.problems) {
    faults.attempt([&] { problems.push_back(shared.load(assigned.location, store)); });
  }
  faults.throw_if_any();
  grading::apply_assignment(assignment, problems);
  return problems;
}

std::vector<Suite> build_assigned(compile::Resources& resources,
                                  const grading::Assignment& assignment,
                                  const std::vector<Problem>& problems,
                                  const SharedOptions& shared) {
  std::vector<Suite> suites;
  suites.reserve(problems.size());
  for (const Problem& problem : problems) {
    suites.push_back(judge::build_suite(
        resources, problem, shared.seed ? shared.seed : assignment.seed, show_progress));
    // Now, so that shards whose machines derive different limits are not merged.
    judge::derive_time_limit(resources, suites.back());
  }
  return suites;
}

bool leaves_out_cases(const std::vector<Problem>& problems) {
  return std::ranges::any_of(problems, [&](const Problem& problem) {
    return count_cases(problem) < count_cases(judge::unselected(problem));
  });
}

}  // namespace gauntlet::cli

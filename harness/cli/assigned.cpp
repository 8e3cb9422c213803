#include "cli/assigned.hpp"

#include "cli/console.hpp"
#include "judge/examples.hpp"

namespace gauntlet {

std::vector<Problem> load_assigned(const Assignment& assignment, const SharedOptions& shared,
                                   const Store& store) {
  std::vector<Problem> problems;
  Diagnostics faults;
  for (const AssignedProblem& assigned : assignment.problems) {
    faults.attempt([&] { problems.push_back(shared.load(assigned.location, store)); });
  }
  faults.throw_if_any();
  apply_assignment(assignment, problems);
  return problems;
}

std::vector<Suite> build_assigned(Workshop& workshop, const Assignment& assignment,
                                  const std::vector<Problem>& problems,
                                  const SharedOptions& shared) {
  std::vector<Suite> suites;
  suites.reserve(problems.size());
  for (const Problem& problem : problems) {
    suites.push_back(
        build_suite(workshop, problem, shared.seed ? shared.seed : assignment.seed, show_progress));
    // Now, so that shards whose machines derive different limits are not merged.
    derive_time_limit(workshop, suites.back());
  }
  return suites;
}

}  // namespace gauntlet

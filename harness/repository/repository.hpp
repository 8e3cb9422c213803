// Judges one student's repository on an assignment, for a CI service.
#pragma once

#include <vector>

#include "course/assignment.hpp"
#include "judge/judge.hpp"
#include "repository/locate.hpp"
#include "services/delivery.hpp"

namespace gauntlet {

struct RepositoryOptions {
  Service service = Service::none;
  Places places;
  Environment environment;
  JudgeOptions judging;
  bool explain = true;
};

// JE without a score for each of the assignment's problems, before and after they are loaded.
std::vector<Result> unjudged_results(const Assignment& assignment);
std::vector<Result> unjudged_results(const Assignment& assignment,
                                     const std::vector<Problem>& problems);

// Delivers the results as they come and at the end, and returns them as the student sees them.
Report judge_repository(Workshop& workshop, const Assignment& assignment,
                        const std::vector<Suite>& suites, const Delivery& delivery,
                        const RepositoryOptions& options);

}  // namespace gauntlet

// Judges one student's repository on an assignment, for a CI service.
#pragma once

#include <vector>

#include "course_ci/locate.hpp"
#include "course_ci/services/delivery.hpp"
#include "explain/explain.hpp"
#include "grading/assignment.hpp"
#include "judge/judge.hpp"

namespace gauntlet::course_ci {

struct RepositoryOptions {
  const Service& service;
  Places places;
  Environment environment;
  judge::JudgeOptions judging;
  bool explain = true;
  explain::ExplainOptions explaining;
};

// Both return the verdict JE without a score for each of the assignment's problems. The first is
// for the time before the problems are loaded.
std::vector<Result> unjudged_results(const grading::Assignment& assignment);
std::vector<Result> unjudged_results(const grading::Assignment& assignment,
                                     const std::vector<Problem>& problems);

// Delivers the results as they come and at the end, and returns them as the student sees them.
Report judge_repository(compile::Resources& resources, const grading::Assignment& assignment,
                        const std::vector<Suite>& suites, const Delivery& delivery,
                        const RepositoryOptions& options);

}  // namespace gauntlet::course_ci

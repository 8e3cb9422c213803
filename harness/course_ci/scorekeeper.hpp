// Turns the judge's scores into the points that a service is to show.
#pragma once

#include <vector>

#include "course_ci/services/service.hpp"
#include "grading/policy.hpp"
#include "judge/cases/suite.hpp"

namespace gauntlet::course_ci {

// The late policy, extensions and overrides apply only where the service says who submitted and
// when.
class Scorekeeper {
 public:
  Scorekeeper(const Service& service, const grading::Assignment& assignment,
              const std::vector<Suite>& suites);

  const std::vector<grading::Choice>& choices() const { return terms_.choices; }

  // Both take a result for each problem.
  Report weighted(Report report) const;
  AdjustedTotal total(const Report& report) const;

 private:
  void read_terms(const SubmissionMetadata& submission, const grading::Assignment& assignment);

  std::vector<ClassProblem> problems_;
  grading::Terms terms_;
  grading::Lateness lateness_;
  bool left_out_overrides_ = false;
};

}  // namespace gauntlet::course_ci

// The deadline, overrides and choices that hold for a submission to a CI service.
#pragma once

#include <vector>

#include "course_ci/services/service.hpp"
#include "grading/policy.hpp"

namespace gauntlet::course_ci {

struct SubmissionTerms {
  grading::Terms terms;
  grading::Lateness lateness;
  bool left_out_overrides = false;  // Some were set for only a part of a group of students.
};

// The terms are empty, and so change no score, unless the service says who submitted and when.
SubmissionTerms read_submission_terms(const Service& service,
                                      const grading::Assignment& assignment);

// Returns the total under the terms, from one result for each problem of the assignment.
AdjustedTotal adjusted_total(const SubmissionTerms& submission,
                             const grading::Assignment& assignment, std::vector<Result> results);

}  // namespace gauntlet::course_ci

// Decides whether a failure is final: it is only if nothing else that the student sent may be the
// real answer. Hidden cases can raise a doubt here, but they never choose a file.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "grading/assignment_judge.hpp"

namespace gauntlet::grading {

// One attempt's answer to one problem, after it was judged.
struct JudgedAnswer {
  std::size_t problem = 0;
  const Matching& matching;
  const Match& match;
  const Result& result;
};

bool has_full_marks(const Result& result);
// Points for rules do not show that a program is meant for the problem: any program may earn them.
bool has_points_for_running(const Result& result, const Problem& problem);

// Returns a sentence for each reason why the score may not be the student's. `results` are the
// student's, one for each problem.
std::vector<std::string> doubts_about(const JudgedAnswer& answer, std::span<const Result> results,
                                      AssignmentJudge& judge);

}  // namespace gauntlet::grading

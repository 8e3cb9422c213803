// Results in words, for every rendering that shows plain text. All of it is printable and bounded.
#pragma once

#include <string>

#include "model/result.hpp"

namespace gauntlet::render {

// Neither AC nor SKIPPED.
bool is_failure(Verdict verdict);
// Whether any of its groups was run.
bool has_run(const Result& result);
// The first case with the group's verdict, if that is a failure and the cases are listed.
const CaseResult* first_failure(const GroupResult& group);
// The first group with the result's verdict, if that is a failure.
const GroupResult* first_failure(const Result& result);

// The student, or else the submission.
const std::string& author_of(const Result& result);
// "wrong answer".
std::string verdict_words(Verdict verdict);
// "40/100", or "-/100" without a score.
std::string score_words(const Grade& grade);

// These are whole lines, or empty where there is nothing to say.
// The case's verdict and message, then its input, expected and actual line and standard error.
std::string describe_case(const std::string& name, const CaseResult& result);
// The group's first failure, or why it was skipped.
std::string describe_group(const GroupResult& group);
// What concerns no single group: message, compiler output, notes, counterexample and diagnosis.
std::string describe_submission(const Result& result);
// The first group that failed, then the above.
std::string describe_first_failure(const Result& result);

}  // namespace gauntlet::render

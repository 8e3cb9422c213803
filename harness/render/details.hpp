// Describes results in words, for every renderer that shows plain text. The descriptions are
// printable and of limited length, whatever a student's program printed.
#pragma once

#include <string>

#include "model/result.hpp"

namespace gauntlet::render {

// Every verdict but AC and SKIPPED is a failure.
bool is_failure(Verdict verdict);
// Says whether there was a program, and the judge did not fail on it.
bool was_judged(const Result& result);
// Says whether any group of the result was run.
bool has_run(const Result& result);
// Returns the case that gave the group its verdict. It is null if the group did not fail, or if its
// cases are not listed.
const CaseResult* first_failure(const GroupResult& group);
// Returns that case, and later ones that say something new: another hint, assertion or broken rule.
std::vector<const CaseResult*> distinct_failures(const GroupResult& group);
// Returns the group that gave the result its verdict, or null if no group failed.
const GroupResult* first_failure(const Result& result);

// Returns the student's id, or the submission's path if there is no student.
const std::string& author_of(const Result& result);
// Returns a text such as "wrong answer".
std::string verdict_words(Verdict verdict);
// Returns a text such as "40/100", or "-/100" without a score.
std::string score_words(const Grade& grade);

// The functions below return whole lines, or an empty text if there is nothing to say.

// Shows the case's verdict and message, its input, the line that differs, and standard error.
std::string describe_case(const std::string& name, const CaseResult& result);
// Shows the group's distinct failures, or why it was skipped.
std::string describe_group(const GroupResult& group);
// Shows the message, compiler output, notes, counterexample, diagnosis and fix of the submission.
std::string describe_submission(const Result& result);
// Shows the first group that failed, and later ones that have a hint, an assertion or a broken
// rule. Then follows what describe_submission shows.
std::string describe_first_failure(const Result& result);

}  // namespace gauntlet::render

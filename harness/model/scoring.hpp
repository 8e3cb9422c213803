// The one set of rules that turns the verdicts of cases into those of groups and submissions.
#pragma once

#include <vector>

#include "model/problem.hpp"
#include "model/result.hpp"

namespace gauntlet::inline model {

// Keeps 100 / 3 * 3 from being 99.99999999999999.
double tidy_score(double score);

double max_score(const Problem& problem);

// Whether this result fixes the group's score, so that its later cases need not run.
bool settles_group(const Group& group, const CaseResult& result);

// Sets the groups, verdict and score of `result`. `cases` holds a result for each case of each
// group of the problem. A failure's verdict is that of the first failing case; JE outranks all.
void score_result(const Problem& problem, std::vector<std::vector<CaseResult>> cases,
                  Result& result);

// The same for a submission that never ran: CE, JE or MISSING, with every case skipped.
void score_unjudged(const Problem& problem, Verdict verdict, Result& result);

}  // namespace gauntlet::inline model

// Turns the results of cases into the verdicts and grades of their groups and of the submission.
#pragma once

#include <vector>

#include "model/items.hpp"
#include "model/problem.hpp"
#include "model/result.hpp"

namespace gauntlet::inline model {

double max_score(const Problem& problem);
// Returns the most that the groups can earn together. Without a rule, their points add up.
double max_score(const std::vector<Group>& groups, const ScoreRule* rule);

// Says whether this result decides the group's score, so that its later cases need not run.
bool settles_group(const Group& group, const CaseResult& result);

// Sets the groups, verdict and grade of `result`. `cases` holds a result for each case of each
// group of the problem.
void score_result(const Problem& problem, std::vector<std::vector<CaseResult>> cases,
                  Result& result);

// Does the same for a submission that never ran, so every case is skipped. Under the verdict JE
// there is no score.
void score_unjudged(const Problem& problem, Verdict verdict, Result& result);

}  // namespace gauntlet::inline model

// Scores of nested groups. Groups that the rule names but that were not chosen are left out.
#pragma once

#include <vector>

#include "model/result.hpp"

namespace gauntlet::inline model {

double score_under(const ScoreRule& rule, const std::vector<GroupResult>& groups);
double best_score_under(const ScoreRule& rule, const std::vector<Group>& groups);

}  // namespace gauntlet::inline model

// Applies a ScoreRule, which combines the scores of nested groups in other ways than by a sum.
#pragma once

#include <map>
#include <string>

#include "model/problem.hpp"

namespace gauntlet::inline model {

// Says which cases of a group, or which parts of a rule, were accepted.
struct Passed {
  bool all = false;
  bool any = false;
  bool first = false;
};

struct ItemScore {
  double score = 0;
  double points = 0;
  Passed passed;
};

// The scores by the names of the items. A name in the rule that is missing here is left out, which
// happens when only some groups were chosen for a run.
using ItemScores = std::map<std::string, ItemScore>;

double score_under(const ScoreRule& rule, const ItemScores& items);
// Returns the score if every item passed and earned its points.
double best_score_under(const ScoreRule& rule, ItemScores items);

}  // namespace gauntlet::inline model

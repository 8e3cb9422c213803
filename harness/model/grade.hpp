// The points of a group, of a problem or of a whole assignment.
#pragma once

#include <optional>
#include <vector>

#include "model/visibility.hpp"

namespace gauntlet::inline model {

struct Item;
struct GradeRules;

// A grade cannot be changed. It comes from `make_grade` (see model/items.hpp) or from a stored
// report, so code that shows or uploads a grade only reads these numbers.
class Grade {
 public:
  // The points that count. There are none if the judge failed, which is not the same as 0.
  std::optional<double> score() const { return score_; }
  double max_score() const { return max_score_; }
  // The score before a late penalty or an override.
  std::optional<double> raw_score() const { return policy_ ? policy_->raw_score : score_; }
  // The points that lateness cost.
  double penalty() const { return policy_ ? policy_->penalty : 0; }

  friend void fields(auto& visit, Grade& grade) {
    visit("score", grade.score_, kAlways, kShown);
    visit("max_score", grade.max_score_, kRequired, kShown);
    visit("penalty", grade.policy_, kFlattened, kShown);
  }

 private:
  friend Grade make_grade(const std::vector<Item>& items, const GradeRules& rules);

  // A grade has this part only if a course's policy was applied to it.
  struct PolicyEffect {
    std::optional<double> raw_score;
    double penalty;

    friend void fields(auto& visit, PolicyEffect& effect) {
      visit("raw_score", effect.raw_score, kAlways, kShown);
      visit("penalty", effect.penalty, kAlways, kShown);
    }
  };

  std::optional<double> score_;
  double max_score_ = 0;
  std::optional<PolicyEffect> policy_;
};

}  // namespace gauntlet::inline model

#include "model/score_rule.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <vector>

namespace gauntlet::inline model {
namespace {

struct RuleOutcome {
  double score = 0;
  bool accepted = false;
};

double combine_scores(ScoreRule::Combine how, const std::vector<double>& scores) {
  if (how == ScoreRule::Combine::min) return std::ranges::min(scores);
  if (how == ScoreRule::Combine::max) return std::ranges::max(scores);
  const double sum = std::accumulate(scores.begin(), scores.end(), 0.0);
  return how == ScoreRule::Combine::sum ? sum : sum / static_cast<double>(scores.size());
}

// Returns nothing if the rule refers to none of the items.
std::optional<RuleOutcome> apply_rule(const ScoreRule& rule, const ItemScores& items,
                                      bool for_full_marks) {
  Passed passed{.all = true};
  std::vector<double> scores;
  for (const ScoreRule& part : rule.parts) {
    const auto outcome = apply_rule(part, items, for_full_marks);
    if (!outcome) continue;
    scores.push_back(outcome->score);
    passed.all = passed.all && outcome->accepted;
    passed.any = passed.any || outcome->accepted;
    if (!passed.all && rule.stops_at_failure) break;
  }
  if (scores.empty()) {
    const auto item = items.find(rule.group);
    if (item == items.end()) return std::nullopt;
    scores = {item->second.score};
    passed = item->second.passed;
    if (rule.stops_at_failure) passed.any = passed.first;
  }
  double score = combine_scores(rule.combine, scores);
  if (for_full_marks) score = std::min(score, rule.full_marks.value_or(score));
  const bool accepted = rule.accept == ScoreRule::Accept::always || passed.all ||
                        (rule.accept == ScoreRule::Accept::if_any && passed.any);
  return RuleOutcome{accepted ? rule.flat_score.value_or(score) : 0, accepted};
}

}  // namespace

double score_under(const ScoreRule& rule, const ItemScores& items) {
  return apply_rule(rule, items, false).value_or(RuleOutcome{}).score;
}

double best_score_under(const ScoreRule& rule, ItemScores items) {
  for (auto& [name, item] : items) item = {item.points, item.points, {true, true, true}};
  return apply_rule(rule, items, true).value_or(RuleOutcome{}).score;
}

}  // namespace gauntlet::inline model

#include "model/score_rule.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace gauntlet::inline model {
namespace {

struct PartsPassed {
  double score = 0;
  bool all = true;
  bool any = false;
  bool first = false;
};

struct RuleOutcome {
  double score = 0;
  bool accepted = false;
};

using GroupOutcomes = std::map<std::string, PartsPassed>;

double combine_scores(ScoreRule::Combine how, const std::vector<double>& scores) {
  if (how == ScoreRule::Combine::min) return std::ranges::min(scores);
  if (how == ScoreRule::Combine::max) return std::ranges::max(scores);
  const double sum = std::accumulate(scores.begin(), scores.end(), 0.0);
  return how == ScoreRule::Combine::sum ? sum : sum / static_cast<double>(scores.size());
}

std::optional<RuleOutcome> apply_rule(const ScoreRule& rule, const GroupOutcomes& groups,
                                      bool for_full_marks = false) {
  PartsPassed parts;
  std::vector<double> scores;
  for (const ScoreRule& part : rule.parts) {
    const auto outcome = apply_rule(part, groups, for_full_marks);
    if (!outcome) continue;
    scores.push_back(outcome->score);
    parts.all = parts.all && outcome->accepted;
    parts.any = parts.any || outcome->accepted;
    if (!parts.all && rule.stops_at_failure) break;
  }
  if (!scores.empty()) {
    parts.score = combine_scores(rule.combine, scores);
  } else if (const auto group = groups.find(rule.group); group != groups.end()) {
    parts = group->second;
    if (rule.stops_at_failure) parts.any = parts.first;
  } else {
    return std::nullopt;
  }
  if (for_full_marks) parts.score = std::min(parts.score, rule.full_marks.value_or(parts.score));
  const bool accepted = rule.accept == ScoreRule::Accept::always || parts.all ||
                        (rule.accept == ScoreRule::Accept::if_any && parts.any);
  return RuleOutcome{accepted ? rule.flat_score.value_or(parts.score) : 0, accepted};
}

}  // namespace

double score_under(const ScoreRule& rule, const std::vector<GroupResult>& groups) {
  GroupOutcomes outcomes;
  for (const GroupResult& group : groups) {
    const auto passed = [](const CaseResult& result) { return result.verdict == Verdict::AC; };
    outcomes[group.name] = {.score = group.score.value_or(0),
                            .all = group.verdict == Verdict::AC,
                            .any = std::ranges::any_of(group.cases, passed),
                            .first = !group.cases.empty() && passed(group.cases.front())};
  }
  return apply_rule(rule, outcomes).value_or(RuleOutcome{}).score;
}

double best_score_under(const ScoreRule& rule, const std::vector<Group>& groups) {
  GroupOutcomes outcomes;
  for (const Group& group : groups) outcomes[group.name] = {group.points, true, true, true};
  return apply_rule(rule, outcomes, true).value_or(RuleOutcome{}).score;
}

}  // namespace gauntlet::inline model

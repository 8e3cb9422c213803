#include "model/items.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace gauntlet::inline model {
namespace {

// Says which cases of a group, or which parts of a ScoreRule, were accepted.
struct Passed {
  bool all = false;
  bool any = false;
  bool first = false;
};

// What an item's evidence is worth, before its weight.
struct Assessment {
  std::optional<double> score;
  Passed passed;
  std::optional<double> raw_score = score;
  double penalty = 0;
};

double earned_fraction(const Group& group, std::span<const CaseResult> cases) {
  double earned = 0;
  double possible = 0;
  double worst = cases.empty() ? 1 : cases.front().credit;
  double best = 0;
  bool all_passed = true;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    const double credit = all_passed || group.on_failure == OnFailure::go_on ? cases[i].credit : 0;
    earned += group.cases[i].weight * credit;
    possible += group.cases[i].weight;
    worst = std::min(worst, credit);
    best = std::max(best, credit);
    all_passed = all_passed && cases[i].verdict == Verdict::AC;
  }
  if (!all_passed && group.on_failure == OnFailure::forfeit) return 0;
  switch (group.scoring) {
    case Scoring::sum:
      return possible > 0 ? earned / possible : 0;
    case Scoring::deduct:
      // A program that never ran has no points to lose.
      if (group.points == 0 || combined_verdict(cases) == Verdict::SKIPPED) return 0;
      return std::max(0.0, 1 - (possible - earned) / group.points);
    case Scoring::min:
      return worst;
    case Scoring::max:
      return best;
    case Scoring::pass_fail:
      break;
  }
  return all_passed ? 1 : 0;
}

Assessment assess(const CaseRuns& runs, double points) {
  const Verdict verdict = combined_verdict(runs.results);
  if (verdict == Verdict::JE) return {};
  const auto is_accepted = [](const CaseResult& result) { return result.verdict == Verdict::AC; };
  return {points * earned_fraction(*runs.group, runs.results),
          {.all = verdict == Verdict::AC,
           .any = std::ranges::any_of(runs.results, is_accepted),
           .first = !runs.results.empty() && is_accepted(runs.results.front())}};
}

Assessment assess(const Awarded& awarded, double points) {
  const bool full = awarded.score >= tidy_score(points);
  return {awarded.score, {full, full, full}};
}

Assessment assess(const Grade& part, double points) {
  return {part.score(), assess(Awarded{part.score()}, points).passed, part.raw_score(),
          part.penalty()};
}

// An item as a ScoreRule sees it, or the outcome of a whole rule.
struct RulePart {
  double score = 0;
  Passed passed;
};
using RuleParts = std::map<std::string, RulePart>;

double combine_scores(ScoreRule::Combine how, const std::vector<double>& scores) {
  if (how == ScoreRule::Combine::min) return std::ranges::min(scores);
  if (how == ScoreRule::Combine::max) return std::ranges::max(scores);
  const double sum = std::accumulate(scores.begin(), scores.end(), 0.0);
  return how == ScoreRule::Combine::sum ? sum : sum / static_cast<double>(scores.size());
}

// Scores the tree of rules from its leaves upwards. When only some groups were chosen for a run, a
// rule may name none of the items. It then returns nothing, and its parent leaves it out.
std::optional<RulePart> apply_rule(const ScoreRule& rule, const RuleParts& items,
                                   bool for_full_marks) {
  Passed passed{.all = true};
  std::vector<double> scores;
  for (const ScoreRule& part : rule.parts) {
    const auto outcome = apply_rule(part, items, for_full_marks);
    if (!outcome) continue;
    scores.push_back(outcome->score);
    passed.all = passed.all && outcome->passed.all;
    passed.any = passed.any || outcome->passed.all;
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
  return RulePart{accepted ? rule.flat_score.value_or(score) : 0, {.all = accepted}};
}

void add_score(std::optional<double>& sum, std::optional<double> score, double weight) {
  sum = sum && score ? std::optional(*sum + weight * *score) : std::nullopt;
}

std::optional<double> tidy_if_any(std::optional<double> score) {
  return score ? std::optional(tidy_score(*score)) : std::nullopt;
}

}  // namespace

Grade make_grade(const std::vector<Item>& items, const GradeRules& rules) {
  Assessment sum{.score = 0};
  double points = 0;
  RuleParts earned;
  RuleParts best;
  for (const Item& item : items) {
    const Assessment one = std::visit(
        [&](const auto& evidence) { return assess(evidence, item.points); }, item.evidence);
    add_score(sum.score, one.score, item.weight);
    add_score(sum.raw_score, one.raw_score, item.weight);
    sum.penalty += item.weight * one.penalty;
    points += item.weight * item.points;
    if (rules.combine == nullptr) continue;
    earned[item.name] = {tidy_score(item.weight * one.score.value_or(0)), one.passed};
    best[item.name] = {item.weight * item.points, {true, true, true}};
  }
  if (const ScoreRule* const rule = rules.combine) {
    if (sum.score) sum = {.score = apply_rule(*rule, earned, false).value_or(RulePart{}).score};
    points = apply_rule(*rule, best, true).value_or(RulePart{}).score;
  }

  Grade grade;
  grade.score_ = tidy_if_any(sum.score);
  grade.max_score_ = tidy_score(points);
  if (!rules.policy) return grade;
  const auto& [late_percent, override_score, adjustment] = *rules.policy;
  const double late = tidy_score(grade.score_.value_or(0) * late_percent / 100);
  if (grade.score_) {
    const double kept = *grade.score_ - late;
    grade.score_ = tidy_score(std::max(kept + adjustment, std::min(kept, 0.0)));
  }
  if (override_score) grade.score_ = override_score;
  grade.policy_ = {tidy_if_any(sum.raw_score), override_score ? 0 : tidy_score(sum.penalty + late)};
  return grade;
}

Grade awarded_grade(std::optional<double> score, double points, const GradeRules& rules) {
  return make_grade({{.points = points, .evidence = Awarded{score}}}, rules);
}

double tidy_score(double score) { return std::round(score * 1e6) / 1e6; }

}  // namespace gauntlet::inline model

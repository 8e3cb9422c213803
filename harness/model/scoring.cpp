#include "model/scoring.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "model/score_rule.hpp"

namespace gauntlet::inline model {
namespace {

// JE if there is one, else the first failure, else AC if anything ran.
template <typename Part>
Verdict combined_verdict(const std::vector<Part>& parts) {
  Verdict combined = Verdict::SKIPPED;
  for (const Part& part : parts) {
    if (part.verdict == Verdict::JE) return Verdict::JE;
    const bool failed_already = combined != Verdict::AC && combined != Verdict::SKIPPED;
    if (!failed_already && part.verdict != Verdict::SKIPPED) combined = part.verdict;
  }
  return combined;
}

double earned_fraction(const Group& group, const std::vector<CaseResult>& cases) {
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
    case Scoring::min:
      return worst;
    case Scoring::max:
      return best;
    case Scoring::pass_fail:
      break;
  }
  return all_passed ? 1 : 0;
}

bool is_partly_right(const CaseResult& result) {
  return result.verdict == Verdict::AC && result.credit < 1;
}

// Where there is only all or nothing, a checker's partial marks must not become all.
void reject_partly_right(std::vector<CaseResult>& cases) {
  for (CaseResult& result : cases) {
    if (!is_partly_right(result)) continue;
    result.verdict = Verdict::WA;
    result.credit = 0;
    result.message = "only partly right, in a pass-fail group" +
                     (result.message.empty() ? "" : ": " + result.message);
  }
}

const GroupResult* unmet_requirement(const Group& group, const std::vector<GroupResult>& earlier) {
  const auto unmet = std::find_if(earlier.begin(), earlier.end(), [&](const GroupResult& other) {
    return has(group.require_pass, other.name) &&
           (other.verdict != Verdict::AC || std::ranges::any_of(other.cases, is_partly_right));
  });
  return unmet == earlier.end() ? nullptr : &*unmet;
}

GroupResult score_group(const Group& group, std::vector<CaseResult> cases,
                        const std::vector<GroupResult>& earlier) {
  GroupResult scored{.name = group.name, .max_score = group.points, .reveal = group.reveal};
  if (const GroupResult* unmet = unmet_requirement(group, earlier)) {
    scored.message = "needs group '" + unmet->name + "' to pass";
    for (CaseResult& skipped : cases) skipped = {.name = skipped.name};
  }
  if (group.scoring == Scoring::pass_fail) reject_partly_right(cases);
  scored.verdict = combined_verdict(cases);
  if (scored.verdict != Verdict::JE) {
    scored.score = group.points * earned_fraction(group, cases);
  }
  scored.cases = std::move(cases);
  return scored;
}

}  // namespace

double tidy_score(double score) { return std::round(score * 1e6) / 1e6; }

double max_score(const Problem& problem) {
  if (problem.total) return tidy_score(best_score_under(*problem.total, problem.groups));
  double total = 0;
  for (const Group& group : problem.groups) total += group.points;
  return tidy_score(total);
}

bool settles_group(const Group& group, const CaseResult& result) {
  if (result.verdict == Verdict::AC || result.verdict == Verdict::SKIPPED) return false;
  return group.scoring == Scoring::pass_fail || group.on_failure != OnFailure::go_on ||
         (group.scoring == Scoring::min && result.credit == 0);
}

void score_result(const Problem& problem, std::vector<std::vector<CaseResult>> cases,
                  Result& result) {
  result.groups.clear();
  double total = 0;
  for (std::size_t i = 0; i < problem.groups.size(); ++i) {
    GroupResult group = score_group(problem.groups[i], std::move(cases[i]), result.groups);
    if (group.score) {
      total += *group.score;
      group.score = tidy_score(*group.score);
    }
    result.groups.push_back(std::move(group));
  }
  if (problem.total) total = score_under(*problem.total, result.groups);
  result.verdict = combined_verdict(result.groups);
  result.max_score = max_score(problem);
  result.score = tidy_score(total);
  if (result.verdict == Verdict::JE) result.score.reset();
}

void score_unjudged(const Problem& problem, Verdict verdict, Result& result) {
  std::vector<std::vector<CaseResult>> skipped;
  for (const Group& group : problem.groups) {
    skipped.emplace_back();
    for (const CaseSpec& spec : group.cases) skipped.back().push_back({.name = spec.name});
  }
  score_result(problem, std::move(skipped), result);
  result.verdict = verdict;
  for (GroupResult& group : result.groups) {
    group.message.clear();
    if (verdict == Verdict::JE) group.score.reset();
  }
  if (verdict == Verdict::JE) result.score.reset();
}

}  // namespace gauntlet::inline model

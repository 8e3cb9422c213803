#include "model/scoring.hpp"

#include <algorithm>
#include <utility>

namespace gauntlet::inline model {
namespace {

bool is_partly_right(const CaseResult& result) {
  return result.verdict == Verdict::AC && result.credit < 1;
}

// In a pass-fail group, a checker's partial marks must not turn into full marks.
void reject_partly_right(std::vector<CaseResult>& cases) {
  for (CaseResult& result : cases) {
    if (!is_partly_right(result)) continue;
    result.verdict = Verdict::WA;
    result.credit = 0;
    result.message = "only partly right, in a pass-fail group" +
                     (result.message.empty() ? "" : ": " + result.message);
  }
}

// Returns the first required group that was not fully right, or null.
const GroupResult* unmet_requirement(const Group& group, const std::vector<GroupResult>& earlier) {
  const auto unmet = std::ranges::find_if(earlier, [&](const GroupResult& other) {
    return has(group.require_pass, other.name) &&
           (other.verdict != Verdict::AC || std::ranges::any_of(other.cases, is_partly_right));
  });
  return unmet == earlier.end() ? nullptr : &*unmet;
}

// Returns the group's result, still without its grade.
GroupResult settle_group(const Group& group, std::vector<CaseResult> cases,
                         const std::vector<GroupResult>& earlier) {
  GroupResult scored{.name = group.name, .reveal = group.reveal};
  if (const GroupResult* unmet = unmet_requirement(group, earlier)) {
    scored.message = "needs group '" + unmet->name + "' to pass";
    for (CaseResult& skipped : cases) skipped = {.name = skipped.name};
  }
  if (group.scoring == Scoring::pass_fail) reject_partly_right(cases);
  scored.verdict = combined_verdict(cases);
  scored.all_or_nothing = cases.size() > 1 && (group.scoring == Scoring::pass_fail ||
                                               group.on_failure == OnFailure::forfeit);
  scored.cases = std::move(cases);
  return scored;
}

}  // namespace

double max_score(const Problem& problem) {
  return max_score(problem.groups, problem.total ? &*problem.total : nullptr);
}

double max_score(const std::vector<Group>& groups, const ScoreRule* rule) {
  std::vector<Item> items;
  for (const Group& group : groups) items.push_back({group.name, group.points});
  return make_grade(items, {.combine = rule}).max_score();
}

bool settles_group(const Group& group, const CaseResult& result) {
  if (result.verdict == Verdict::AC || result.verdict == Verdict::SKIPPED) return false;
  return group.scoring == Scoring::pass_fail || group.on_failure != OnFailure::go_on ||
         (group.scoring == Scoring::min && result.credit == 0);
}

void score_result(const Problem& problem, std::vector<std::vector<CaseResult>> cases,
                  Result& result) {
  result.groups.clear();
  // The items point into the groups, which therefore must not move.
  result.groups.reserve(problem.groups.size());
  std::vector<Item> items;
  for (std::size_t i = 0; i < problem.groups.size(); ++i) {
    const Group& group = problem.groups[i];
    result.groups.push_back(settle_group(group, std::move(cases[i]), result.groups));
    items.push_back({group.name, group.points, CaseRuns{&group, result.groups.back().cases}});
    result.groups.back().grade = make_grade({items.back()});
  }
  result.verdict = combined_verdict(result.groups);
  result.grade = make_grade(items, {.combine = problem.total ? &*problem.total : nullptr});
}

void score_unjudged(const Problem& problem, Verdict verdict, Result& result) {
  std::vector<std::vector<CaseResult>> skipped;
  for (const Group& group : problem.groups) {
    skipped.emplace_back();
    for (const Case& spec : group.cases) skipped.back().push_back({.name = spec.name});
  }
  score_result(problem, std::move(skipped), result);
  result.verdict = verdict;
  for (GroupResult& group : result.groups) {
    group.message.clear();
    if (verdict == Verdict::JE) group.grade = awarded_grade({}, group.grade.max_score());
  }
  if (verdict == Verdict::JE) result.grade = awarded_grade({}, result.grade.max_score());
}

}  // namespace gauntlet::inline model

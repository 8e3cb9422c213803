#include "judge/interim_results.hpp"

#include <utility>

#include "model/scoring.hpp"

namespace gauntlet::judge {

InterimResults::InterimResults(const Suite& suite, std::function<void(const Result&)> tell)
    : suite_(suite), tell_(std::move(tell)), noted_(suite.problem.groups.size()) {
  for (const Group& group : suite.problem.groups) cases_.emplace_back(group.cases.size());
}

void InterimResults::note(std::size_t group, std::size_t index, CaseResult result) {
  const std::lock_guard lock(mutex_);
  cases_[group][index] = std::move(result);
  const bool group_ended = ++noted_[group] == cases_[group].size();
  const auto now = std::chrono::steady_clock::now();
  if (!group_ended && now - told_at_ < std::chrono::seconds(1)) return;
  told_at_ = now;
  tell_(scored());
}

Result InterimResults::scored() const {
  std::vector<std::vector<CaseResult>> cases = cases_;
  for (std::size_t group = 0; group < cases.size(); ++group) {
    // Only where cases earn points one by one can half a group count.
    const bool ended = noted_[group] == cases[group].size();
    if (!ended && suite_.problem.groups[group].scoring != Scoring::sum) {
      cases[group].assign(cases[group].size(), {});
    }
  }
  Result result{.problem = suite_.problem.name, .cases_hash = suite_.hash};
  score_result(suite_.problem, std::move(cases), result);
  return result;
}

}  // namespace gauntlet::judge

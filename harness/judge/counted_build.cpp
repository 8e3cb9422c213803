#include "judge/counted_build.hpp"

#include <algorithm>
#include <cstddef>
#include <set>
#include <string>
#include <utility>

namespace gauntlet::judge {
namespace {

// Cases after a group's first failure are left out, since only some runs go on to them.
auto merit_of(const Result& result) {
  std::ptrdiff_t passed = 0;
  for (const GroupResult& group : result.groups) {
    const auto passes = [](const CaseResult& test) { return test.verdict == Verdict::AC; };
    passed += std::ranges::find_if_not(group.cases, passes) - group.cases.begin();
  }
  return std::pair(result.grade.score(), passed);
}

bool ends_the_choice(const Result& result) {
  return result.verdict == Verdict::AC || result.verdict == Verdict::JE;
}

}  // namespace

JudgedBuild best_build(const compile::Build& first,
                       const std::function<Result(const compile::Build&)>& judge_one) {
  JudgedBuild best{first, judge_one(first)};
  if (!first.program) return best;
  std::set<std::string> tried = {first.program->key};
  for (const auto& make : first.other_builds) {
    if (ends_the_choice(best.result)) break;
    compile::Build other = make();
    if (!other.program || !tried.insert(other.program->key).second) continue;
    Result result = judge_one(other);
    if (ends_the_choice(result) || merit_of(result) > merit_of(best.result)) {
      best = {std::move(other), std::move(result)};
    }
  }
  return best;
}

}  // namespace gauntlet::judge

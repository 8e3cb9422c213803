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
  auto waiting = first.other_builds;
  for (std::size_t next = 0; next < waiting.size() && !ends_the_choice(best.result); ++next) {
    compile::Build other = waiting[next]();
    if (!other.program || !tried.insert(other.program->key).second) continue;
    // Without one fix, a program may get another that the first build had no use for.
    waiting.insert(waiting.end(), other.other_builds.begin(), other.other_builds.end());
    Result result = judge_one(other);
    if (ends_the_choice(result) || merit_of(result) > merit_of(best.result)) {
      best = {std::move(other), std::move(result)};
    }
  }
  return best;
}

}  // namespace gauntlet::judge

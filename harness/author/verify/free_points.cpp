// Checks that a student who has done nothing does not earn the points.
#include <fmt/core.h>

#include <algorithm>

#include "author/verify/checks.hpp"
#include "author/verify/solutions.hpp"
#include "judge/examples.hpp"
#include "support/text.hpp"

namespace gauntlet::author {

Check check_starter(compile::Resources& resources, const Suite& suite,
                    const judge::JudgeOptions& options) {
  const Problem& problem = suite.problem;
  const compile::Build build =
      judge::build_solution(resources, problem, {.program = problem.starter});
  const Result result =
      judge::judge(resources, suite, build, {.rerun = options.rerun, .is_trial = true});
  if (result.verdict == Verdict::JE) throw_judge_error(problem, result, problem.starter);

  const double score = result.grade.score().value_or(0);
  std::vector<std::string> earned;
  for (const GroupResult& group : result.groups) {
    const double points = group.grade.score().value_or(0);
    if (points > 0) earned.push_back(fmt::format("{} in '{}'", format_number(points), group.name));
  }
  Check check{.name = "starter",
              .summary = fmt::format("it earns {} of {}{}", format_number(score),
                                     format_number(result.grade.max_score()),
                                     result.verdict == Verdict::CE ? ": " + result.message : "")};
  if (score == 0) return check;
  const bool earns_all = score >= result.grade.max_score();
  (earns_all ? check.errors : check.warnings)
      .push_back({.file = problem.starter,
                  .cause = fmt::format("the starter earns {}: {}",
                                       earns_all ? "full marks" : "points", join(earned, ", ")),
                  .remedy = earns_all ? "Take the solution out of it, or add cases that it fails."
                                      : "If that is not meant, give those groups a 'require_pass', "
                                        "or cases that the starter fails."});
  return check;
}

Check check_rule_points(const Problem& problem) {
  Check check{.name = "rules"};
  std::vector<std::string> need_work;  // the groups that only a program that works can pass
  std::size_t count = 0;
  for (const Group& group : problem.groups) {
    count += group.reads_source() ? 1 : 0;
    const auto needs_work = [&](const std::string& name) { return has(need_work, name); };
    if (!group.reads_source() || std::ranges::any_of(group.require_pass, needs_work)) {
      need_work.push_back(group.name);
    } else if (group.points > 0) {
      check.warnings.push_back(
          {.file = problem.file,
           .line = group.cases.front().origin.line,
           .cause =
               fmt::format("a program that does nothing useful can earn group '{}'", group.name),
           .remedy =
               need_work.empty()
                   ? "Put a group of cases or tests before it, and name that in 'require_pass'."
                   : fmt::format("Add 'require_pass: {}' to it.", need_work.back())});
    }
  }
  check.summary = plural(count, "group") + " with rules or a linter";
  return check;
}

}  // namespace gauntlet::author

#include "author/verify/solutions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "author/verify/placed_case.hpp"
#include "judge/examples.hpp"
#include "render/details.hpp"
#include "support/text.hpp"

namespace gauntlet::author {
namespace {

// Scores are shown, and so declared, with two decimals.
constexpr double kScoreTolerance = 0.00501;
constexpr double kBruteForceSeconds = 30;
constexpr double kBruteForceMebibytes = 2048;

bool may_be_too_slow(const SampleSolution& solution) {
  return has(solution.verdicts, Verdict::TLE);
}

std::vector<SampleSolution> with_reference(const Problem& problem) {
  std::vector<SampleSolution> all = problem.solutions;
  const bool listed = std::ranges::any_of(all, [&](const SampleSolution& solution) {
    return solution.program == problem.reference && is_right(solution);
  });
  if (!listed && !problem.reference.empty()) {
    all.insert(all.begin(), {.program = problem.reference, .verdicts = {Verdict::AC}});
  }
  return all;
}

std::vector<std::string> failed_cases(const Result& result) {
  std::vector<std::string> labels;
  for (const GroupResult& group : result.groups) {
    for (const CaseResult& test : group.cases) {
      if (render::is_failure(test.verdict)) labels.push_back(group.name + '/' + test.name);
    }
  }
  return labels;
}

// " on small/one: line 1: expected 0, got 1", or the reason why no case was run.
std::string where_it_failed(const Result& result) {
  const GroupResult* group = render::first_failure(result);
  const CaseResult* test = group == nullptr ? nullptr : render::first_failure(*group);
  if (test != nullptr) return fmt::format(" on {}/{}: {}", group->name, test->name, test->message);
  if (result.message.empty()) return "";
  return ": " + std::string(trim(result.message + '\n' + result.compiler_output));
}

// A sample solution is built as a student's would be, since that is what it stands for.
compile::Build build_declared(compile::Resources& resources, const Problem& problem,
                              const SampleSolution& solution) {
  if (solution.program != problem.reference) {
    return judge::build_solution(resources, problem, solution);
  }
  return resources.builder.trusted_build(solution.program, &problem);
}

JudgedSolution judge_solution(compile::Resources& resources, const Suite& suite,
                              const SampleSolution& declared, bool rerun) {
  const compile::Build build = build_declared(resources, suite.problem, declared);
  // All cases run, to show which of them catch a mistake. A slow solution is the exception, because
  // each case would take a whole time limit.
  Result result = judge::judge(resources, suite, build,
                               {.rerun = rerun, .all_cases = !may_be_too_slow(declared)});
  if (result.verdict == Verdict::JE) throw_judge_error(suite.problem, result, declared.program);
  JudgedSolution judged{.name = declared.program.lexically_relative(suite.problem.folder),
                        .declared = declared,
                        .program = build.program.value_or(compile::Program{}),
                        .caught_by = failed_cases(result),
                        .assembly = build.assembly};
  judged.result = std::move(result);
  return judged;
}

std::optional<Diagnostic> departure_from_declaration(const JudgedSolution& solution) {
  const SampleSolution& declared = solution.declared;
  const Result& result = solution.result;
  const auto fault = [&](std::string cause, std::string remedy) {
    return Diagnostic{
        .file = declared.program, .cause = std::move(cause), .remedy = std::move(remedy)};
  };
  if (!has(declared.verdicts, result.verdict)) {
    std::vector<std::string> names(declared.verdicts.size());
    std::ranges::transform(declared.verdicts, names.begin(), name_of<Verdict>);
    return fault(fmt::format("should get {} but gets {}{}", join(names, " or "),
                             name_of(result.verdict), where_it_failed(result)),
                 result.verdict == Verdict::AC
                     ? "Add a case that catches it; `gauntlet stress` searches for one."
                     : "Correct the program, the case or the declared verdict.");
  }
  const double score = result.grade.score().value_or(0);
  if (declared.score && std::abs(score - *declared.score) > kScoreTolerance) {
    return fault(fmt::format("should score {} but scores {}", format_number(*declared.score),
                             format_number(score)),
                 "Correct the cases or the declared score.");
  }
  if (!declared.score && !has(declared.verdicts, Verdict::AC) && result.grade.max_score() > 0 &&
      score == result.grade.max_score()) {
    return fault("fails" + where_it_failed(result) + ", yet loses no points",
                 "Add a case that catches it to a group with points.");
  }
  return std::nullopt;
}

}  // namespace

bool is_right(const SampleSolution& solution) {
  return solution.verdicts == std::vector{Verdict::AC};
}

void throw_judge_error(const Problem& problem, const Result& result, const std::string& program) {
  const std::string cause = "judging " + program + " failed" + where_it_failed(result);
  const GroupResult* const failed = render::first_failure(result);
  const bool is_in_other_group =
      failed != nullptr && std::ranges::any_of(problem.groups, [&](const Group& group) {
        return group.name == failed->name && !group.has_data_cases();
      });
  if (!problem.checker() || is_in_other_group) throw MachineError(cause);
  throw InputError(problem.checker()->program, cause,
                   "A checker must accept or reject whatever a program prints.");
}

std::vector<JudgedSolution> judge_solutions(compile::Resources& resources, const Suite& suite,
                                            const judge::JudgeOptions& options) {
  const std::vector<SampleSolution> declared = with_reference(suite.problem);
  std::vector<JudgedSolution> judged(declared.size());
  resources.workers.for_each(
      declared.size(), "judging solutions", options.progress, [&](std::size_t i) {
        judged[i] = judge_solution(resources, suite, declared[i], options.rerun);
      });
  return judged;
}

Check check_brute_force(compile::Resources& resources, const Suite& suite,
                        const judge::JudgeOptions& options) {
  const fs::path& path = suite.problem.brute_force;
  if (path.empty()) return skipped_check("brute-force", "there is none");
  Suite part = only_groups(
      suite, [](const Group& group) { return group.brute_force && !group.has_derived_cases(); });
  if (part.problem.groups.empty()) return skipped_check("brute-force", "every group leaves it out");
  change_cases(part.problem, [](Case& test) {
    test.limits.time_seconds = std::max(test.limits.time_seconds, kBruteForceSeconds);
    test.limits.memory_mib = std::max(test.limits.memory_mib, kBruteForceMebibytes);
  });
  for (Group& group : part.problem.groups) group.scoring = Scoring::pass_fail;

  const compile::Build build = resources.builder.trusted_build(path, &suite.problem);
  const Result result = judge::judge(resources, part, build, options);
  if (result.verdict == Verdict::JE) throw_judge_error(suite.problem, result, path);
  Check check{.name = "brute-force",
              .summary = "compared with " + plural(count_cases(part.problem), "answer")};
  if (result.verdict == Verdict::WA) {
    check.errors.push_back(
        {.file = path,
         .cause = "the brute force disagrees with the answer" + where_it_failed(result),
         .remedy = "Work that case by hand: the reference or the brute force is wrong."});
  } else if (result.verdict != Verdict::AC) {
    check.errors.push_back(
        {.file = path,
         .cause = "the brute force gets " + name_of(result.verdict) + where_it_failed(result),
         .remedy = "Correct it, or set `brute_force: false` on a group that is too large for it."});
  }
  return check;
}

Check check_solutions(const std::vector<JudgedSolution>& solutions) {
  if (solutions.empty()) return skipped_check("solutions", "there are none");
  Check check{.name = "solutions", .summary = plural(solutions.size(), "solution") + " judged"};
  for (const JudgedSolution& solution : solutions) {
    if (auto fault = departure_from_declaration(solution)) {
      check.errors.push_back(std::move(*fault));
    }
  }
  return check;
}

Check check_ladder(const std::vector<JudgedSolution>& solutions) {
  std::vector<const JudgedSolution*> steps;
  for (const JudgedSolution& solution : solutions) {
    if (solution.declared.step > 0) steps.push_back(&solution);
  }
  if (steps.empty()) return skipped_check("ladder", "no solution has a `step`");
  std::ranges::stable_sort(steps, [](const auto* left, const auto* right) {
    return left->declared.step < right->declared.step;
  });

  Check check{.name = "ladder"};
  std::vector<std::string> scores;
  for (const JudgedSolution* upper : steps) {
    const double score = upper->result.grade.score().value_or(0);
    scores.push_back(format_number(score));
    for (const JudgedSolution* lower : steps) {
      const double lower_score = lower->result.grade.score().value_or(0);
      if (lower->declared.step >= upper->declared.step || lower_score < score) continue;
      check.errors.push_back(
          {.file = upper->declared.program,
           .cause = fmt::format("step {} scores {}, no more than the {} of step {}",
                                upper->declared.step, format_number(score),
                                format_number(lower_score), lower->declared.step),
           .remedy = "Add a group that only the better algorithm passes."});
    }
  }
  check.summary = "the steps score " + join(scores, ", ");
  return check;
}

Check check_mistakes(const Problem& problem, const std::vector<JudgedSolution>& solutions) {
  Check check{.name = "mistakes"};
  std::size_t wrong = 0;
  std::size_t caught = 0;
  for (const JudgedSolution& solution : solutions) {
    if (has(solution.declared.verdicts, Verdict::AC) || may_be_too_slow(solution.declared)) {
      continue;
    }
    ++wrong;
    caught += solution.caught_by.empty() ? 0 : 1;
    if (solution.caught_by.size() != 1) continue;
    // A rule or a linter reads all of the source, so a second one would add nothing.
    if (std::ranges::any_of(problem.groups, [&](const Group& group) {
          return group.reads_source() && solution.caught_by.front().starts_with(group.name + '/');
        })) {
      continue;
    }
    check.warnings.push_back(
        {.file = solution.declared.program,
         .cause = "only one case catches this mistake: " + solution.caught_by.front(),
         .remedy = "Add another, since a student's variant of it may slip past that one."});
  }
  if (wrong == 0) return skipped_check("mistakes", "no wrong solution is declared");
  check.summary = fmt::format("{} of {} caught", caught, plural(wrong, "wrong solution"));
  return check;
}

}  // namespace gauntlet::author

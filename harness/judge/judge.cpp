#include "judge/judge.hpp"

#include "judge/attempt.hpp"
#include "judge/counted_build.hpp"
#include "judge/doubts.hpp"
#include "judge/examples.hpp"
#include "judge/impossible_cases.hpp"
#include "judge/variation.hpp"
#include "model/scoring.hpp"
#include "support/printable.hpp"

namespace gauntlet::judge {
namespace {

Result result_for(const Suite& suite) {
  return {.problem = suite.problem.name, .cases_hash = suite.hash, .seed = suite.seed};
}

void fail_as_judge(const Suite& suite, const std::exception& error, Result& result) {
  result.message = error.what();
  score_unjudged(suite.problem, Verdict::JE, result);
}

std::string first_judge_error(const Result& result) {
  for (const GroupResult& group : result.groups) {
    for (const CaseResult& test : group.cases) {
      if (test.verdict == Verdict::JE) return group.name + "/" + test.name + ": " + test.message;
    }
  }
  return "";
}

Result judge_one_build(compile::Resources& resources, const Suite& suite,
                       const compile::Build& build, const JudgeOptions& options) {
  Result result = result_for(suite);
  result.language = build.language;
  result.source_hash = build.source_hash;
  result.notes = build.notes;
  if (!build.program) {
    result.message = build.message;
    result.compiler_output = excerpt(build.compiler_output, 8 << 10);
    score_unjudged(suite.problem, Verdict::CE, result);
    add_doubts(build, suite.problem, result);
    return result;
  }
  const exec::RunLimits limits =
      compile::command_for(*build.program, suite.problem.defaults.limits).limits;
  result.time_limit_seconds = limits.cpu_seconds;
  result.memory_limit_mib = static_cast<double>(limits.memory_kib) / 1024;
  try {
    const Context context = context_for(resources, suite.problem.defaults.check);
    auto cases = run_cases(context, suite, *build.program, options);
    if (!options.is_trial && varies(context, suite.problem, *build.program, cases)) {
      flag_variation(result);
    }
    score_result(suite.problem, std::move(cases), result);
    flag_contradicting_cases(suite.problem, result);
    result.message = first_judge_error(result);
    if (result.verdict != Verdict::AC && result.verdict != Verdict::JE) {
      result.notes.insert(result.notes.end(), build.hints.begin(), build.hints.end());
    }
    add_doubts(build, suite.problem, result);
  } catch (const std::exception& error) {
    fail_as_judge(suite, error, result);
  }
  return result;
}

Result judge_best_build(compile::Resources& resources, const Suite& suite,
                        const compile::Build& build, const JudgeOptions& options) {
  if (build.other_builds.empty()) return judge_one_build(resources, suite, build, options);
  JudgeOptions trial = options;
  trial.keep_output.clear();
  try {
    JudgedBuild best = best_build(build, [&](const compile::Build& one) {
      Result result = judge_one_build(resources, suite, one, trial);
      // A later build has no result that could stand until it has done better.
      trial.so_far = nullptr;
      return result;
    });
    if (options.keep_output.empty()) return std::move(best.result);
    return judge_one_build(resources, suite, best.build, options);
  } catch (const MachineError& error) {
    Result result = result_for(suite);
    result.source_hash = build.source_hash;
    fail_as_judge(suite, error, result);
    return result;
  }
}

// Nothing shows whether the student's compiler called their gcd or the library's.
void doubt_own_functions(compile::Resources& resources, const Suite& suite,
                         const compile::Build& build, const JudgeOptions& options, Result& result) {
  try {
    const Result other = judge_best_build(resources, suite, build.with_library_calls(),
                                          {.rerun = options.rerun, .is_trial = true});
    if (other.verdict == Verdict::JE) throw MachineError(other.message);
    if (other.grade.score() <= result.grade.score()) return;
  } catch (const MachineError& error) {
    return fail_as_judge(suite, error, result);
  }
  result.flags.push_back(
      {.text = "The program's own function was used. A newer compiler calls the library's in its "
               "place, and the program then scores more.",
       .remedy = "Read the program, and set its score under 'overrides'.",
       .unsettles = true});
}

}  // namespace

Result judge(compile::Resources& resources, const Suite& suite, const compile::Build& build,
             const JudgeOptions& options) {
  if (suite.problem.time_rule && build.program) {
    Suite timed = suite;
    const std::string note = derive_time_limit(resources, timed);
    Result result = judge(resources, timed, build, options);
    result.notes.push_back(note);
    return result;
  }
  Result result = judge_best_build(resources, suite, build, options);
  if (build.with_library_calls && !options.is_trial && result.verdict != Verdict::AC &&
      result.verdict != Verdict::JE) {
    doubt_own_functions(resources, suite, build, options, result);
  }
  return result;
}

compile::Build counted_build(compile::Resources& resources, const Suite& suite,
                             const compile::Build& build) {
  if (build.other_builds.empty()) return build;
  Suite timed = suite;
  derive_time_limit(resources, timed);
  JudgedBuild best = best_build(
      build, [&](const compile::Build& one) { return judge_one_build(resources, timed, one, {}); });
  if (best.result.verdict == Verdict::JE) throw MachineError(best.result.message);
  best.build.other_builds.clear();
  return std::move(best.build);
}

Result judge(compile::Resources& resources, const Suite& suite, const fs::path& submission,
             const JudgeOptions& options) {
  Result result = result_for(suite);
  try {
    const compile::Build build = resources.builder.build(
        source::read_sources(submission), compile::submission_options(suite.problem));
    result = judge(resources, suite, build, options);
  } catch (const InputError&) {
    throw;
  } catch (const std::exception& error) {
    fail_as_judge(suite, error, result);
  }
  result.submission = submission;
  return result;
}

CaseResult judge_case(compile::Resources& resources, const compile::Program& program,
                      const Case& test, std::string* output) {
  return settle_case({context_for(resources, test.check), program, test, {}, output != nullptr},
                     output);
}

}  // namespace gauntlet::judge

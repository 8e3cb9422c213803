#include "judge/judge.hpp"

#include <algorithm>
#include <map>

#include "judge/attempt.hpp"
#include "judge/counted_build.hpp"
#include "judge/doubts.hpp"
#include "judge/examples.hpp"
#include "judge/group_builds.hpp"
#include "judge/impossible_cases.hpp"
#include "judge/project_runs.hpp"
#include "judge/reference_check.hpp"
#include "judge/shared_cases.hpp"
#include "judge/transcript.hpp"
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

void add_compile_error(const compile::Build& build, Result& result) {
  result.message = build.message;
  result.compiler_output = excerpt(build.compiler_output, 8 << 10);
}

Result fail_to_compile(const Problem& problem, const compile::Build& build, Result result) {
  add_compile_error(build, result);
  score_unjudged(problem, Verdict::CE, result);
  add_doubts(build, problem, result);
  return result;
}

// Where only unit tests run a submission, it compiles if it does so with any group's tests.
const compile::Build* failure_of_all_tests(const Problem& problem, GroupBuilds& builds) {
  if (needs_program(problem)) return nullptr;
  const compile::Build* failure = nullptr;
  for (std::size_t i = 0; i < problem.groups.size(); ++i) {
    if (problem.groups[i].tests.empty()) continue;
    if (builds.of(i).program) return nullptr;
    if (failure == nullptr) failure = &builds.of(i);
  }
  return failure;
}

void add_new_notes(const compile::Build& build, Result& result) {
  for (const std::string& note : build.notes) {
    if (!has(result.notes, note)) result.notes.push_back(note);
  }
}

// What the groups' own builds have to say.
void add_group_builds(const Problem& problem, const GroupBuilds& builds, Result& result) {
  for (std::size_t i = 0; i < problem.groups.size(); ++i) {
    const compile::Build* const build = builds.made(i);
    if (build == nullptr) continue;
    add_new_notes(*build, result);
    if (result.groups[i].verdict == Verdict::AC) continue;
    add_doubts(*build, problem, result);
    if (build->program) continue;
    result.groups[i].message = build->message;
    if (result.message.empty() && problem.groups[i].reveal != Reveal::nothing) {
      add_compile_error(*build, result);
    }
  }
}

// A build's hints are about why a run fails, and say nothing of leaks and rules.
bool failed_a_run(const Problem& problem, const Result& result) {
  for (std::size_t i = 0; i < problem.groups.size(); ++i) {
    if (!problem.groups[i].has_derived_cases() && result.groups[i].verdict != Verdict::AC) {
      return true;
    }
  }
  return false;
}

bool any_group_varies(const Context& context, const Problem& problem, GroupBuilds& builds,
                      const std::vector<std::vector<CaseResult>>& cases) {
  std::map<const compile::Build*, std::vector<std::vector<CaseResult>>> by_build;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    const Group& group = problem.groups[i];
    const compile::Build* const build = group.has_data_cases() ? &builds.of(i) : builds.made(i);
    if (build == nullptr || !build->program || group.has_derived_cases()) continue;
    by_build[build].resize(cases.size());
    by_build[build][i] = cases[i];
  }
  return std::ranges::any_of(by_build, [&](const auto& one) {
    return varies(context, problem, one.first->program.value(), one.second);
  });
}

Result judge_one_build(compile::Resources& resources, const Suite& suite,
                       const compile::Build& build, const JudgeOptions& options) {
  Result result = result_for(suite);
  result.language = build.language;
  result.source_hash = build.source_hash;
  result.notes = build.notes;
  if (!build.program) return fail_to_compile(suite.problem, build, std::move(result));
  const exec::RunLimits limits =
      compile::command_for(*build.program, suite.problem.defaults.limits).limits;
  result.time_limit_seconds = limits.cpu_seconds;
  result.memory_limit_mib = static_cast<double>(limits.memory_kib) / 1024;
  try {
    const Context context = context_for(resources, suite.problem.defaults.check);
    GroupBuilds builds(resources, suite.problem, build);
    if (const compile::Build* const failure = failure_of_all_tests(suite.problem, builds)) {
      add_new_notes(*failure, result);
      return fail_to_compile(suite.problem, *failure, result);
    }
    auto cases =
        suite.problem.is_project()
            ? run_project(context, suite.problem, *build.program, options)
            : run_cases(context, suite, std::bind_front(&GroupBuilds::of, &builds), options);
    if (!options.is_trial && !suite.problem.is_project() &&
        any_group_varies(context, suite.problem, builds, cases)) {
      flag_variation(result);
    }
    if (!options.is_trial) flag_shared_difference(context, suite.problem, *build.program, result);
    score_result(suite.problem, std::move(cases), result);
    if (options.transcripts) complete_transcripts(suite.problem, *build.program, result);
    flag_contradicting_cases(suite.problem, result);
    result.message = first_judge_error(result);
    note_lack_for_student(suite.problem, result);
    add_group_builds(suite.problem, builds, result);
    if (result.verdict != Verdict::JE && failed_a_run(suite.problem, result)) {
      result.notes.insert(result.notes.end(), build.hints.begin(), build.hints.end());
    }
    add_doubts(build, suite.problem, result);
    if (!options.is_trial && result.verdict != Verdict::JE) {
      flag_failures_of_reference(resources, suite, result);
    }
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
    const compile::Build build =
        resources.builder.build(source::read_sources(submission, suite.problem.is_project()),
                                compile::submission_options(suite.problem));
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

std::vector<bool> shared_passes(compile::Resources& resources, const compile::Program& program,
                                const std::vector<Case>& tests) {
  std::vector<bool> passes(tests.size());
  if (tests.empty()) return passes;
  const Context context = context_for(resources, tests.front().check);
  if (!may_share_runtime(context, program)) return passes;
  std::vector<PendingCase> pending;
  pending.reserve(tests.size());
  for (const Case& test : tests) pending.push_back({&test});
  SharedCases shared(context, program, pending);
  for (std::size_t i = 0; i < tests.size(); ++i) passes[i] = shared.accepts(tests[i]);
  return passes;
}

}  // namespace gauntlet::judge

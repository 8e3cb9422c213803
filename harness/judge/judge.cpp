#include "judge/judge.hpp"

#include <algorithm>
#include <atomic>
#include <limits>

#include "judge/attempt.hpp"
#include "judge/examples.hpp"
#include "judge/interim_results.hpp"
#include "judge/stored_results.hpp"
#include "model/scoring.hpp"
#include "support/printable.hpp"

namespace gauntlet::judge {
namespace {

constexpr std::size_t kLongestInputShown = 2000;

// Collects the results of cases as they finish in any order, and knows which need not run.
class Tally {
 public:
  Tally(const Suite& suite, bool all_cases) : groups_(suite.problem.groups), all_cases_(all_cases) {
    for (const std::vector<TestCase>& tests : suite.cases) {
      std::vector<CaseResult>& results = results_.emplace_back();
      results.reserve(tests.size());
      for (const TestCase& test : tests) results.push_back({.name = test.name});
    }
    progress_.resize(groups_.size());
  }

  bool is_needed(std::size_t group, std::size_t index) {
    const std::lock_guard lock(mutex_);
    for (std::size_t earlier = 0; earlier < group; ++earlier) {
      if (progress_[earlier].failed && has(groups_[group].require_pass, groups_[earlier].name)) {
        progress_[group].failed = true;
        return false;
      }
    }
    return index < progress_[group].settled_at;
  }

  void record(std::size_t group, std::size_t index, CaseResult result) {
    const std::lock_guard lock(mutex_);
    GroupProgress& progress = progress_[group];
    progress.failed |= result.verdict != Verdict::AC;
    if (!all_cases_ && settles_group(groups_[group], result)) {
      progress.settled_at = std::min(progress.settled_at, index);
    }
    results_[group][index] = std::move(result);
  }

  CaseResult peek(std::size_t group, std::size_t index) {
    const std::lock_guard lock(mutex_);
    return results_[group][index];
  }

  // Cases that ran only because another job got ahead are dropped, so --jobs changes no report.
  std::vector<std::vector<CaseResult>> take() {
    for (std::size_t group = 0; group < results_.size(); ++group) {
      for (std::size_t index = 0; index < results_[group].size(); ++index) {
        CaseResult& result = results_[group][index];
        if (index > progress_[group].settled_at) result = {.name = result.name};
      }
    }
    return std::move(results_);
  }

 private:
  struct GroupProgress {
    bool failed = false;
    std::size_t settled_at = std::numeric_limits<std::size_t>::max();
  };

  const std::vector<Group>& groups_;
  bool all_cases_;
  std::mutex mutex_;
  std::vector<GroupProgress> progress_;
  std::vector<std::vector<CaseResult>> results_;
};

std::vector<std::vector<CaseResult>> run_cases(compile::Resources& resources, const Suite& suite,
                                               const compile::Program& program,
                                               const JudgeOptions& options) {
  std::vector<std::pair<std::size_t, std::size_t>> order;
  for (std::size_t group = 0; group < suite.cases.size(); ++group) {
    for (std::size_t i = 0; i < suite.cases[group].size(); ++i) order.emplace_back(group, i);
  }
  const bool keeps_output = !options.keep_output.empty();
  StoredResults stored(resources, suite.problem, program);
  Tally tally(suite, options.all_cases || keeps_output);

  const auto result_of = [&](const Group& group, const TestCase& test) {
    auto result = options.rerun || keeps_output ? std::nullopt : stored.find(test);
    if (!result) {
      CaseJob job{resources, suite.problem, program, test};
      if (keeps_output) job.keep_output = options.keep_output / group.name / (test.name + ".out");
      stored.remember(test, result.emplace(settle_case(job, nullptr)));
    }
    if (result->verdict != Verdict::AC && group.reveal == Reveal::cases) {
      result->input = excerpt(test.input.read(kLongestInputShown + 4), kLongestInputShown);
    }
    return std::move(*result);
  };

  const std::string activity = "judging " + suite.problem.name;
  std::atomic<std::size_t> done = 0;
  std::optional<InterimResults> interim;
  if (options.so_far) interim.emplace(suite, options.so_far);
  resources.workers.for_each(order.size(), [&](std::size_t position) {
    const auto [group, index] = order[position];
    if (tally.is_needed(group, index)) {
      tally.record(group, index, result_of(suite.problem.groups[group], suite.cases[group][index]));
    }
    if (interim) interim->note(group, index, tally.peek(group, index));
    options.progress(activity, ++done, order.size());
  });
  stored.save();
  return tally.take();
}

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
  Result result = result_for(suite);
  result.language = build.language;
  result.source_hash = build.source_hash;
  result.notes = build.notes;
  if (!build.program) {
    result.message = build.message;
    result.compiler_output = excerpt(build.compiler_output, 8 << 10);
    score_unjudged(suite.problem, Verdict::CE, result);
    return result;
  }
  const exec::RunLimits limits = compile::command_for(*build.program, suite.problem.limits).limits;
  result.time_limit_seconds = limits.cpu_seconds;
  result.memory_limit_mib = static_cast<double>(limits.memory_kib) / 1024;
  try {
    score_result(suite.problem, run_cases(resources, suite, *build.program, options), result);
    result.message = first_judge_error(result);
    if (result.verdict != Verdict::AC && result.verdict != Verdict::JE) {
      result.notes.insert(result.notes.end(), build.hints.begin(), build.hints.end());
    }
  } catch (const std::exception& error) {
    fail_as_judge(suite, error, result);
  }
  return result;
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

}  // namespace gauntlet::judge

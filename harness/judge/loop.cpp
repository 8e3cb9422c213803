#include "judge/loop.hpp"

#include <algorithm>
#include <chrono>
#include <limits>
#include <map>
#include <mutex>

#include "judge/attempt.hpp"
#include "judge/shared_cases.hpp"
#include "judge/stored_results.hpp"
#include "judge/transcript.hpp"
#include "judge/variation.hpp"
#include "model/scoring.hpp"
#include "support/text.hpp"

namespace gauntlet::judge {
namespace {

// Collects the results of cases as they finish, in any order, and knows which cases need not run:
// those after a case that settles their group, and those of a group whose requirement has failed.
class Tally {
 public:
  Tally(const Suite& suite, bool all_cases) : suite_(suite), all_cases_(all_cases) {
    for (const Group& group : groups_) {
      std::vector<CaseResult>& results = results_.emplace_back();
      results.reserve(group.cases.size());
      for (const Case& test : group.cases) results.push_back({.name = test.name});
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
    // Rules cost nothing to check, and a student should hear of all that are broken.
    if (!all_cases_ && !groups_[group].reads_source() && settles_group(groups_[group], result)) {
      progress.settled_at = std::min(progress.settled_at, index);
    }
    results_[group][index] = std::move(result);
  }

  // Counts one more case of the group as finished, whether it ran or was skipped. It passes the
  // result so far to `tell` when the group ends, and otherwise at most once a second.
  void tell_so_far(std::size_t group, const std::function<void(const Result&)>& tell) {
    const std::lock_guard lock(mutex_);
    const bool group_ended = ++progress_[group].finished == results_[group].size();
    const auto now = std::chrono::steady_clock::now();
    if (!group_ended && now - told_at_ < std::chrono::seconds(1)) return;
    told_at_ = now;
    std::vector<std::vector<CaseResult>> cases = results_;
    for (std::size_t i = 0; i < cases.size(); ++i) {
      // An unfinished group counts only if its cases earn their points one by one.
      if (progress_[i].finished < cases[i].size() && groups_[i].scoring != Scoring::sum) {
        cases[i].assign(cases[i].size(), {});
      }
    }
    Result result{.problem = suite_.problem.name, .cases_hash = suite_.hash};
    score_result(suite_.problem, std::move(cases), result);
    tell(result);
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
    std::size_t finished = 0;
    std::size_t settled_at = std::numeric_limits<std::size_t>::max();
  };

  const Suite& suite_;
  const std::vector<Group>& groups_ = suite_.problem.groups;
  bool all_cases_;
  std::mutex mutex_;
  std::vector<GroupProgress> progress_;
  std::vector<std::vector<CaseResult>> results_;
  std::chrono::steady_clock::time_point told_at_ = std::chrono::steady_clock::now();
};

// Has the files that the case must write kept beside its output.
void keep_written_files(CaseJob& job) {
  job.after_run = [&job](const exec::Run& run) {
    const fs::path folder = fs::path(job.keep_output).replace_extension(".writes");
    for (const auto& [name, wanted] : job.test.want.writes) {
      const auto written = run.read_file(name, exec::RunLimits{}.scratch_bytes);
      if (written) write_file(folder / name, *written);
    }
  };
}

// Finds or makes the results of one program. Threads may share one of these.
class ProgramResults {
 public:
  ProgramResults(const Context& context, const Problem& problem, const compile::Program& program,
                 const JudgeOptions& options)
      : context_(context),
        problem_(problem),
        program_(program),
        options_(options),
        stored_(context, problem, program) {}

  CaseResult of(const Group& group, const Case& test) {
    if (auto known = find_stored(test)) return std::move(*known);
    CaseJob job{context_, program_, test};
    job.on_variation = [&] { note_variation(context_.store, stored_.rules()); };
    if (!options_.keep_output.empty()) {
      job.keep_output = options_.keep_output / group.name / (test.name + ".out");
      if (options_.keeps_written_files) keep_written_files(job);
    }
    if (may_share_runtime(context_, program_)) {
      std::call_once(shared_made_, [&] {
        shared_.emplace(context_, program_, pending_cases(), stored_.rules());
      });
    }
    std::string output;
    CaseResult result = shared_ ? shared_->settle(job, &output) : settle_case(job, &output);
    record_output(output, result);
    stored_.remember(test, result);
    return result;
  }

  void save() { stored_.save(); }
  bool has_differed() const { return shared_ && shared_->has_differed(); }

 private:
  std::optional<CaseResult> find_stored(const Case& test) {
    if (options_.rerun || !options_.keep_output.empty()) return std::nullopt;
    auto result = stored_.find(test);
    if (result && result->shared_runtime && context_.runtimes == nullptr) return std::nullopt;
    return result;
  }

  std::vector<PendingCase> pending_cases() {
    std::vector<PendingCase> pending;
    for (const Group& group : problem_.groups) {
      for (const Case& test : group.cases) {
        if (!find_stored(test)) pending.push_back({&test, group.reveal == Reveal::cases});
      }
    }
    return pending;
  }

  const Context& context_;
  const Problem& problem_;
  const compile::Program& program_;
  const JudgeOptions& options_;
  StoredResults stored_;
  std::once_flag shared_made_;
  std::optional<SharedCases> shared_;
};

}  // namespace

void present_result(const compile::Program& program, const Group& group, const Case& test,
                    const JudgeOptions& options, CaseResult& result) {
  if (!options.transcripts) result.transcript.reset();
  if (result.verdict != Verdict::AC && group.reveal == Reveal::cases) {
    describe_invocation(program, test, result);
  }
  if (result.verdict != Verdict::AC && result.verdict != Verdict::JE) result.hint = test.hint;
}

std::vector<std::vector<CaseResult>> run_cases(const Context& context, const Suite& suite,
                                               const BuildOfGroup& build_of,
                                               const JudgeOptions& options) {
  std::vector<std::pair<std::size_t, std::size_t>> order;
  for (std::size_t group = 0; group < suite.problem.groups.size(); ++group) {
    for (std::size_t i = 0; i < suite.problem.groups[group].cases.size(); ++i) {
      order.emplace_back(group, i);
    }
  }
  std::mutex mutex;
  std::map<std::string, ProgramResults> programs;  // by their keys
  const auto results_of = [&](const compile::Program& program) -> ProgramResults& {
    const std::lock_guard lock(mutex);
    return programs.try_emplace(program.key, context, suite.problem, program, options)
        .first->second;
  };
  Tally tally(suite, options.all_cases || !options.keep_output.empty());

  const auto result_of = [&](const compile::Build& build, const Group& group,
                             const Case& test) -> CaseResult {
    if (!build.program) {
      return {.name = test.name, .verdict = Verdict::CE, .message = build.message};
    }
    CaseResult result = results_of(*build.program).of(group, test);
    present_result(*build.program, group, test, options, result);
    return result;
  };

  const std::string activity = "judging " + suite.problem.name;
  context.workers.for_each(order.size(), activity, options.progress, [&](std::size_t position) {
    const auto [group, index] = order[position];
    if (tally.is_needed(group, index)) {
      tally.record(group, index,
                   result_of(build_of(group), suite.problem.groups[group],
                             suite.problem.groups[group].cases[index]));
    }
    if (options.so_far) tally.tell_so_far(group, options.so_far);
  });
  for (auto& [key, results] : programs) results.save();
  if (std::ranges::none_of(programs, [](const auto& one) { return one.second.has_differed(); })) {
    return tally.take();
  }
  // What the shared runtime accepted is now in doubt too.
  Context fresh = context;
  fresh.runtimes = nullptr;
  return run_cases(fresh, suite, build_of, options);
}

}  // namespace gauntlet::judge

// The one judging loop. It runs a program on the cases of a problem, on as many threads as are
// free.
#pragma once

#include <functional>
#include <vector>

#include "judge/context.hpp"
#include "model/result.hpp"
#include "support/progress.hpp"

namespace gauntlet::judge {

struct JudgeOptions {
  bool rerun = false;      // ignore stored results
  bool all_cases = false;  // also run cases that can no longer change the score
  fs::path keep_output;    // a folder that gets GROUP/CASE.out
  Progress progress = ignore_progress;
  // It is told now and then, by one thread at a time, what the result would be if judging stopped.
  std::function<void(const Result&)> so_far;
  bool is_trial = false;  // only the verdict and the score count, so nothing is run to find flags
  bool transcripts = false;          // each case's result gets a Transcript
  bool keeps_written_files = false;  // `keep_output` also gets GROUP/CASE.writes/
};

// Gives the build that a group's cases run, by the group's index. Any thread may call it.
using BuildOfGroup = std::function<const compile::Build&(std::size_t)>;

// Returns a result for each case of each group; a case that was not needed is SKIPPED. Each result
// is stored, and is used again until the program, the case, its rules or the checker change.
std::vector<std::vector<CaseResult>> run_cases(const Context& context, const Suite& suite,
                                               const BuildOfGroup& build_of,
                                               const JudgeOptions& options);

// Adds what a result shows of its case, and drops what was not asked for.
void present_result(const compile::Program& program, const Group& group, const Case& test,
                    const JudgeOptions& options, CaseResult& result);

}  // namespace gauntlet::judge

// The one judging loop.
#pragma once

#include <functional>
#include <string>

#include "compile/resources.hpp"
#include "judge/cases/suite.hpp"
#include "model/result.hpp"
#include "support/progress.hpp"

namespace gauntlet::judge {

struct JudgeOptions {
  bool rerun = false;      // ignore stored results
  bool all_cases = false;  // also run cases that can no longer change the score
  fs::path keep_output;    // gets GROUP/CASE.out
  Progress progress = ignore_progress;
  // Told now and then, by one thread at a time, what the result would be if judging stopped there.
  std::function<void(const Result&)> so_far;
};

// All three are safe to call from the workers' own loops, and spread cases over idle workers.
// The machine's faults, a missing compiler among them, and a checker's become JE. An unreadable
// submission is an InputError.

// Compiles the submission and judges it. Each case's result is stored, and reused until the
// program, the case, the limits or the checker change.
Result judge(compile::Resources& resources, const Suite& suite, const fs::path& submission,
             const JudgeOptions& options = {});
// The same for something already compiled. The result's `submission` is left empty.
Result judge(compile::Resources& resources, const Suite& suite, const compile::Build& build,
             const JudgeOptions& options = {});

// Runs and checks one case, with retries and repeats, and stores nothing. `output`, if given,
// gets the first MiB of what the program printed.
CaseResult judge_case(compile::Resources& resources, const Problem& problem,
                      const compile::Program& program, const TestCase& test,
                      std::string* output = nullptr);

}  // namespace gauntlet::judge

// Judges a submission: builds it, runs it on the cases, and scores it.
#pragma once

#include <string>

#include "compile/resources.hpp"
#include "judge/cases/suite.hpp"
#include "judge/loop.hpp"

namespace gauntlet::judge {

// These functions may be called from the workers' own loops, and they spread cases over idle
// workers. A fault of the machine or of the checker becomes a JE, and so does a missing compiler. A
// submission that cannot be read is an InputError.

// Compiles the submission and judges it.
Result judge(compile::Resources& resources, const Suite& suite, const fs::path& submission,
             const JudgeOptions& options = {});
// The same for something already compiled. The result's `submission` is left empty.
Result judge(compile::Resources& resources, const Suite& suite, const compile::Build& build,
             const JudgeOptions& options = {});

// Returns the build whose result `judge` gives: `build` itself or one of its other builds. It uses
// stored results, so it costs little after judging. A judge error is a MachineError.
compile::Build counted_build(compile::Resources& resources, const Suite& suite,
                             const compile::Build& build);

// Runs and checks one case, with retries and repeats, and stores nothing. `output`, if given,
// gets the first MiB of what the program printed.
CaseResult judge_case(compile::Resources& resources, const compile::Program& program,
                      const Case& test, std::string* output = nullptr);

// Tells for each case whether the program passes it in a shared runtime. The others need a fresh
// process. It stores nothing. The cases must have the same checker.
std::vector<bool> shared_passes(compile::Resources& resources, const compile::Program& program,
                                const std::vector<Case>& tests);

}  // namespace gauntlet::judge

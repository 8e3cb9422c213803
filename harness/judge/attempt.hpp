// One run of a program on one case, and what it would mean if it were to count.
#pragma once

#include <functional>
#include <string>

#include "judge/check.hpp"

namespace gauntlet::judge {

struct CaseJob {
  const Context& context;
  const compile::Program& program;
  const Case& test;
  fs::path keep_output;                // a file for all of the output, if wanted
  bool wants_start = false;            // whether to keep the output's first MiB
  std::function<void()> on_variation;  // called if two attempts show that the program varies
  std::function<void(const exec::Run&)> after_run;  // may read the working folder that a run left
  const compile::SharedRun* shared_run = nullptr;   // if set, it is judged in place of a new run
};

struct Attempt {
  exec::RunFacts facts;
  exec::RunLimits limits;  // as the problem sets them
  Assessment assessment;
  std::string output_start;
};

// Runs the program once. It is stopped only at `overtime` times its CPU limit, to show how near the
// limit it came. A fault of the machine is a MachineError.
Attempt attempt_case(const CaseJob& job, double overtime);

// The same, as if the case were not under memcheck.
Attempt attempt_probe(const CaseJob& job, double overtime);
Attempt attempt_unit_test(const CaseJob& job, double overtime);

// One run on `input`. Where the problem has a checker, `run_checker` gets the output.
Attempt attempt_run(const CaseJob& job, const Content& input, double overtime,
                    const std::function<Assessment(const Content&)>& run_checker);

// The verdict for the way a run ended; nothing if it ended well, so that its output decides.
std::optional<Assessment> assess_ending(const compile::Program& program, exec::RunFacts facts,
                                        const exec::RunLimits& limits, const ExitRule& exit = {});

// Makes the attempts that a case needs, and gives the one that counts.
CaseResult settle_case(const CaseJob& job, std::string* output_start);

// The same as attempt_case, for a checker that talks to the submission or has it run several times.
// The limits apply to each pass, and the facts are those of the pass that came nearest to them.
Attempt attempt_passes(const CaseJob& job, double overtime);

// Such an output is judged once the run has ended, when the path is known and can be replaced.
bool may_print_own_path(const Case& test);

}  // namespace gauntlet::judge

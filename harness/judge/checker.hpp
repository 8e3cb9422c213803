// How a checker is called, and what its answer means, in each convention.
#pragma once

#include "judge/check.hpp"

namespace gauntlet::judge {

class CheckerCall {
 public:
  // The case has a checker.
  CheckerCall(const Context& context, const Case& test, const compile::Program* submission)
      : context_(context),
        checker_(test.check.checker.value()),
        test_(test),
        program_(context.checker.value()),
        submission_(submission) {}

  // Without an output, the caller connects the checker's streams to the submission's. `feedback` is
  // what a checker of several passes left in its working folder the last time.
  exec::Command command(const Content& input, const Content* output,
                        const Files& feedback = {}) const;
  // What the checker's run means. It is a JE if the checker did not follow its convention. A fault
  // of the machine is a MachineError.
  Assessment assess(const exec::Command& command, const exec::Run& run,
                    const exec::RunFacts& facts) const;
  // Waits for a checker whose standard output is not connected to the submission, and assesses its
  // run. What it printed there becomes its message, or the teacher's if it has given another.
  Assessment hear(const exec::Command& command, exec::Run& run) const;

 private:
  Assessment assess_icpc(const exec::Run& run, const exec::RunFacts& facts) const;
  std::optional<Assessment> assess_testlib(const exec::Command& command, const exec::Run& run,
                                           const exec::RunFacts& facts) const;
  Assessment ask_later_checker(const Content& input, std::string written) const;

  const Context& context_;
  const Checker& checker_;
  const Case& test_;
  const compile::Program& program_;
  const compile::Program* submission_;
};

}  // namespace gauntlet::judge

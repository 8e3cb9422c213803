// How a checker is called, and what its answer means, in each convention.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "judge/check.hpp"

namespace gauntlet::judge {

// What a checker of several passes keeps from one to the next, by path in its working folder.
using Feedback = std::map<std::string, Content>;

class CheckerCall {
 public:
  CheckerCall(compile::Resources& resources, const Checker& checker, const TestCase& test);

  // Without an output, the caller connects its streams to the submission's.
  exec::Command command(const Content& input, const Content* output,
                        const Feedback& feedback = {}) const;
  // JE where it did not keep to its convention. The machine's faults are MachineErrors.
  Assessment assess(const exec::Command& command, const exec::Run& run,
                    const exec::RunFacts& facts) const;

 private:
  Assessment assess_icpc(const exec::Run& run, const exec::RunFacts& facts) const;

  const Checker& checker_;
  const TestCase& test_;
  compile::Program program_;
};

}  // namespace gauntlet::judge

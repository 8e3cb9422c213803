// The resource limits that Gauntlet gets from the shell or the batch system that starts it.
//
// A soft limit is raised. A hard limit cannot be, and programs inherit it. Each kind has two marks.
// Below the lower mark no run starts. Below the higher mark a right program may crash, so a crash
// is the machine's fault.
#pragma once

#include <string>
#include <vector>

#include "exec/command.hpp"

namespace gauntlet::exec {

// Call this before the first thread or process is started.
void raise_soft_limits();

struct HardLimit {
  int resource = 0;
  std::string name;   // with the option of `ulimit`: "stack size (ulimit -s)"
  std::string value;  // with its unit, or "unlimited"
  bool prevents_run = false;
  bool may_cause_crash = false;
};

// Every limit that can affect a run, and what it means for a run with these limits.
std::vector<HardLimit> hard_limits(const RunLimits& run);

// Names the limits that have this effect, with the remedy. It is empty if none has.
std::string describe_hard_limits(const RunLimits& run, bool HardLimit::* effect);
// The same for the limits that could have made this run crash in the way that it ended.
std::string describe_limits_behind(const RunFacts& facts, const RunLimits& run);

}  // namespace gauntlet::exec

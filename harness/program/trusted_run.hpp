// Running a teacher's generators, validators, checkers and references. They are contained too.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "program/program.hpp"
#include "sandbox/sandbox.hpp"

namespace gauntlet {

// For compilers and teachers' programs. One size lets them share runners.
inline constexpr std::int64_t kRoomyScratchBytes = std::int64_t{2} << 30;

// A command with room to spare: 30 s, 2 GiB of memory and 1 GiB of output.
Command trusted_command(const Program& program, const std::vector<std::string>& arguments = {});

struct Captured {
  RunFacts facts;
  std::string output;
};

// Runs the command and keeps its output in memory. Passing faults of the machine are retried.
Captured capture(Sandbox& sandbox, const Command& command);

// Calls `attempt` up to three times, for as long as it throws MachineErrors.
void with_retries(const std::function<void()>& attempt);

// Throws a MachineError if the run's end was the machine's doing: a SIGKILL, starvation or a full
// disk.
void check_machine(const RunFacts& facts);

// Names a program that crashed or hung, with its role ("generator"), arguments and output.
InputError program_failure(const std::string& role, const Program& program, const Command& command,
                           const RunFacts& facts);

}  // namespace gauntlet

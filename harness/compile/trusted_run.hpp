// Running a teacher's generators, validators, checkers and references. They are contained too.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "compile/program.hpp"
#include "exec/executor.hpp"

namespace gauntlet::compile {

// For compilers and teachers' programs. One size lets them share runners.
inline constexpr std::int64_t kRoomyScratchBytes = std::int64_t{2} << 30;

// A command with room to spare: 30 s, 2 GiB of memory and 1 GiB of output.
exec::Command trusted_command(const Program& program,
                              const std::vector<std::string>& arguments = {});

struct Captured {
  exec::RunFacts facts;
  std::string output;
};

// Runs the command and keeps its output in memory. Passing faults of the machine are retried.
// With `output_file`, the output is that file of the working folder, which has to be written.
Captured capture(exec::Executor& executor, const exec::Command& command,
                 const std::string& output_file = "");

// Calls `attempt` up to three times, for as long as it throws MachineErrors.
void with_retries(const std::function<void()>& attempt);

// Throws a MachineError if the run's end was the machine's doing: a SIGKILL, starvation or a full
// disk.
void check_machine(const exec::RunFacts& facts);

// Names a program that crashed or hung, with its role ("generator"), arguments and output.
InputError program_failure(const std::string& role, const Program& program,
                           const exec::Command& command, const exec::RunFacts& facts);

}  // namespace gauntlet::compile

// Runs a teacher's generators, validators, checkers and references. They too run in the sandbox.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "compile/program.hpp"
#include "exec/executor.hpp"

namespace gauntlet::compile {

// The size of the working folder of compilers and teachers' programs. It is the same for all, so
// that they can share runners.
inline constexpr std::int64_t kRoomyScratchBytes = std::int64_t{2} << 30;

inline constexpr Limits kTrustedLimits = {
    .time_seconds = 30, .memory_mib = 2048, .output_mib = 1024, .time_factors = false};

// A command with those generous limits.
exec::Command trusted_command(const Program& program,
                              const std::vector<std::string>& arguments = {});

struct Captured {
  exec::RunFacts facts;
  std::string output;
};

// Runs the command and keeps its output in memory. After a fault of the machine it tries again.
// With `output_file`, the output is that file of the working folder, which has to be written.
Captured capture(exec::Executor& executor, const exec::Command& command,
                 const std::string& output_file = "");

// Calls `attempt` up to three times, for as long as it throws MachineErrors.
void with_retries(const std::function<void()>& attempt);

// Throws a MachineError if the machine ended the run: by a SIGKILL, by giving it no processor time,
// with a full disk, or plainly by an inherited limit.
void check_machine(const exec::RunFacts& facts);

// Call this for a run that failed. It throws a MachineError if the run may have crashed because of
// a resource limit that Gauntlet inherited.
void check_inherited_limits(const exec::RunFacts& facts, const exec::RunLimits& limits);

// Whether the run ended by a signal that people and supervisors send. Shells and Java turn such a
// signal into an exit code.
bool ended_by_outside_signal(const exec::RunFacts& facts);

// The error for a program that crashed or hung, with its role ("generator"), arguments and output.
// If the machine may be the cause, a MachineError is thrown instead.
InputError program_failure(const std::string& role, const Program& program,
                           const exec::Command& command, const exec::RunFacts& facts);

}  // namespace gauntlet::compile

#include "compile/trusted_run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <csignal>

#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::compile {

exec::Command trusted_command(const Program& program, const std::vector<std::string>& arguments) {
  exec::Command command = command_for(program, kTrustedLimits);
  command.limits.wall_seconds = 60;
  command.limits.scratch_bytes = kRoomyScratchBytes;
  command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
  return command;
}

Captured capture(exec::Executor& executor, const exec::Command& command,
                 const std::string& output_file) {
  Captured captured;
  with_retries([&] {
    const auto run = executor.start(command);
    captured.output = read_all(*run);
    captured.facts = run->finish();
    check_machine(captured.facts);
    if (output_file.empty() || !captured.facts.exited_with(0)) return;
    auto written = run->read_file(output_file, command.limits.scratch_bytes);
    if (!written) {
      throw InputError(output_file, "the reference did not write this file",
                       "With 'file_io', it must use the files as a submission does.");
    }
    captured.output = std::move(*written);
  });
  return captured;
}

void with_retries(const std::function<void()>& attempt) {
  constexpr int kAttempts = 3;
  for (int made = 1;; ++made) {
    try {
      return attempt();
    } catch (const LastingMachineError&) {
      throw;
    } catch (const MachineError& error) {
      if (made == kAttempts) {
        throw MachineError(fmt::format("{} (tried {} times)", error.what(), kAttempts));
      }
    }
  }
}

void check_machine(const exec::RunFacts& facts) {
  if (facts.ending == exec::Ending::signalled && facts.code == SIGKILL) {
    throw MachineError(
        "the program was killed from outside, perhaps because the machine ran out of memory");
  }
  if (facts.ending == exec::Ending::starved) {
    throw MachineError("the program " + exec::describe_ending(facts, {}));
  }
  if (facts.disk_full) {
    throw MachineError("the disk that holds the temporary folder is full; TMPDIR can name another");
  }
  // A run can end in its usual way after it was refused memory, or after a child of it crashed.
  constexpr std::array kSigns = {"Segmentation fault", "Cannot fork", "size limit exceeded"};
  const auto said = [&](const char* sign) { return contains(facts.error_output, sign); };
  if (!facts.low_limits.empty() && (facts.refused_kib > 0 || std::ranges::any_of(kSigns, said))) {
    throw LastingMachineError("a program may have been held back by the machine: " +
                              facts.low_limits);
  }
}

void check_inherited_limits(const exec::RunFacts& facts, const exec::RunLimits& limits) {
  using enum exec::Ending;
  constexpr std::array kCrashes = {exited, signalled, scratch_limit, not_started};
  if (facts.refused_kib > 0 && facts.refused_kib <= limits.memory_kib) {
    throw LastingMachineError(
        fmt::format("this machine cannot give the {} MiB of memory that a program asked for",
                    facts.refused_kib >> 10));
  }
  if (facts.low_limits.empty() || std::ranges::count(kCrashes, facts.ending) == 0) return;
  // A run that ended well may still have had a child that crashed.
  if (facts.exited_with(0) && limits.processes == 1) return;
  throw LastingMachineError(fmt::format("the program {}, and the machine may be the cause: {}",
                                        exec::describe_ending(facts, limits), facts.low_limits));
}

bool ended_by_outside_signal(const exec::RunFacts& facts) {
  constexpr std::array kSignals = {SIGKILL, SIGTERM, SIGINT, SIGHUP, SIGQUIT};
  return std::ranges::any_of(kSignals, [&](int signal) {
    return (facts.ending == exec::Ending::signalled && facts.code == signal) ||
           facts.exited_with(128 + signal);
  });
}

InputError program_failure(const std::string& role, const Program& program,
                           const exec::Command& command, const exec::RunFacts& facts) {
  check_inherited_limits(facts, command.limits);
  std::vector<std::string> call = {fs::path(program.name).filename()};
  const bool has_shell = command.arguments.size() > 3 && command.arguments[3] == kShellLineName;
  const std::size_t own =
      std::min(program.arguments.size() + (has_shell ? 4 : 0), command.arguments.size());
  call.insert(call.end(), command.arguments.begin() + static_cast<std::ptrdiff_t>(own),
              command.arguments.end());
  std::string cause = fmt::format("the {} {}\n  command: {}", role,
                                  exec::describe_ending(facts, command.limits), shell_words(call));
  if (const std::string_view said = trim(facts.error_output); !said.empty()) {
    cause += "\n  it said: " + replace_all(excerpt(said, 2000), "\n", "\n    ");
  }
  if (contains(facts.error_output, "\nModuleNotFoundError")) {
    return {program.name, cause,
            "If it imports a file of yours, put both in a folder, and name that folder."};
  }
  return {program.name, cause, fmt::format("Run the {} that way yourself, and fix it.", role)};
}

}  // namespace gauntlet::compile

// A command to run, and the facts of how it ran. Only the judge turns facts into verdicts.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "exec/protocol/messages.hpp"
#include "support/content.hpp"

namespace gauntlet::exec {

// In arguments and the environment, {program} stands for the read-only copy of `program_folder`
// and {scratch} for the empty working folder.
struct Command {
  std::vector<std::string> arguments;    // the first is an absolute path
  std::vector<std::string> environment;  // NAME=VALUE, besides PATH, HOME, TMPDIR and LANG
  fs::path program_folder;               // must not change while the Sandbox lives
  std::vector<fs::path> readable;        // toolchain folders, besides the system's
  std::map<std::string, Content> files;  // put in the working folder first; NAME/ is a folder
  Content input;
  RunLimits limits;

  // For programs that talk to each other: these replace `input` and the captured output. The run
  // holds its own copies open until its end has been timed, so close yours once it has started.
  int input_descriptor = -1;
  int output_descriptor = -1;
  bool may_close_output = false;  // the run holds no copy of that one, so its reader sees it close
};

// Protects text in an argument, such as a file's name, from being read as a placeholder.
std::string as_literal(std::string_view text);
// The last step of filling in placeholders, which undoes as_literal.
std::string restore_literals(std::string_view argument);

struct RunFacts {
  Ending ending = Ending::exited;
  int code = 0;  // the exit code, the signal, or the errno of `not_started`
  double cpu_seconds = 0;
  double wall_seconds = 0;
  double waiting_seconds = 0;  // ready to run, but no core was free; known after `wall_limit`
  std::int64_t memory_kib = 0;
  std::int64_t refused_kib = 0;  // asked for at once, and more than the machine has
  bool approximate = false;      // summed over several processes
  bool disk_full = false;        // the machine's disk, not the run's allowance
  std::string error_output;      // the start and the end of standard error
  std::string program_path;      // what {program} stood for
  std::string low_limits;        // names the inherited limits that could make this run crash

  bool exited_with(int exit_code) const { return ending == Ending::exited && code == exit_code; }
};

// How the run ended, in plain words: "was killed by SIGSEGV (invalid memory access …)".
std::string describe_ending(const RunFacts& facts, const RunLimits& limits);

}  // namespace gauntlet::exec

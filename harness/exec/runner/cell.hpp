// The surroundings that one runner gives to every program that it starts.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "exec/protocol/messages.hpp"
#include "support/fd.hpp"

namespace gauntlet::exec {

// What the judge asked for. Paths are absolute; all but symbolic links are canonical.
struct Plan {
  Setup setup;
  std::vector<std::string> readable;
  std::vector<std::string> hidden;
  std::string folder;         // the runner's own, outside the `namespaces` tier
  std::optional<uid_t> user;  // that programs run as, if not the judge's
};

struct Cell {
  Tier tier = Tier::none;
  std::optional<uid_t> user;
  std::string program_path;  // both as programs see them
  std::string scratch_path;
  Fd program;  // writable, for the judge
  Fd scratch;
  int landlock_abi = 0;
  Fd landlock_rules;
  Fd intercepted_calls;
  std::optional<std::uint64_t> largest_request;  // of memory, in bytes
  // Whether only the system-call filter keeps a program from the teacher's processes.
  bool signals_exposed = false;
  // The runner shares its filter with its programs. It passes this secret as an unused third
  // argument of clone and kill, and the filter then lets those calls through.
  std::uint64_t pass = 0;
};

// Does all the set-up that is paid once, and confines this process with the system-call filter.
Cell build_cell(const Plan& plan);

}  // namespace gauntlet::exec

// Starts one confined program, as cheaply as posix_spawn would start a free one.
#pragma once

#include <sys/types.h>

#include <array>

#include "exec/runner/cell.hpp"

namespace gauntlet::exec {

struct Launch {
  char* const* arguments = nullptr;  // none makes a dry run, which exits just before executing
  char* const* environment = nullptr;
  std::array<int, 3> streams{};
  RunLimits limits;
};

struct Spawned {
  pid_t pid = -1;        // also its process group; negative if it could not be executed
  int error_number = 0;  // why not
};

// Throws if the process cannot be made or confined.
Spawned spawn(const Cell& cell, const Launch& launch);

// Kills a process, and the group that it leads or led. `pass` is the cell's.
void kill_group(pid_t leader, std::uint64_t pass);

}  // namespace gauntlet::exec

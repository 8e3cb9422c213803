// The seccomp filters: those installed once, and a tiny one that some runs add.
#pragma once

#include <linux/filter.h>
#include <sys/types.h>

#include <optional>
#include <vector>

#include "exec/runner/cell.hpp"

namespace gauntlet::exec {

// Says which risky calls may be allowed, because mounts, user ids or Landlock keep them away from
// the teacher's files.
struct SafeCalls {
  bool change_modes = false;
  bool truncate_by_path = false;
};

// Allows what honest programs and the runner need. Every other call fails.
void install_standing_filter(SafeCalls safe);

// Returns what seccomp(2) does. Allocates nothing, so a child that shares our memory may call it.
long install_filter(std::vector<sock_filter>& code, unsigned flags = 0);

// Makes fork fail. A program that sends SIGKILL dies of SIGSYS instead, so that it is not taken for
// the victim of a kill from outside. Calls that carry `pass` are exempt.
void install_single_process_filter(std::uint64_t pass);

// The calls that can be refused only once a run has begun: leaving the process group, and
// signalling other processes. Installing a filter costs a tenth of a process start, so a run gets
// none unless it needs one.
class RunFilter {
 public:
  RunFilter(bool may_fork, bool signals_exposed);
  bool install(pid_t own_pid);

 private:
  std::vector<sock_filter> code_;
  std::vector<std::size_t> pid_slots_;
};

// Hands two kinds of call to the returned descriptor, or returns none where the kernel cannot:
// those of tmpfile(), and requests for more memory than `largest_request` bytes.
Fd intercept_calls(bool temporary_files, std::optional<std::uint64_t> largest_request);

}  // namespace gauntlet::exec

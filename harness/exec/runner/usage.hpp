// Measures a run in progress, through /proc.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <map>
#include <vector>

#include "exec/runner/cell.hpp"

namespace gauntlet::exec {

inline constexpr std::int64_t kMostScratchFiles = 10000;

// Every process that /proc shows.
std::vector<pid_t> all_processes();

struct Usage {
  double cpu_seconds = 0;
  std::int64_t memory_kib = 0;
  std::int64_t threads = 0;
  int processes = 0;
};

class Meter {
 public:
  // With `whole_group`, everything in the leader's process group counts.
  Meter(const Cell& cell, pid_t leader, bool whole_group)
      : cell_(cell), leader_(leader), whole_group_(whole_group) {}

  // `reaped_cpu_seconds` is the time of the processes that the runner has already waited for.
  Usage sample(double reaped_cpu_seconds, std::int64_t memory_limit_kib);
  // The longest that any of its threads has spent ready to run without a core.
  double waiting_seconds() const;
  bool scratch_is_full(std::int64_t limit_bytes) const;

 private:
  const Cell& cell_;
  pid_t leader_;
  bool whole_group_;
  std::vector<pid_t> members_;
  std::map<pid_t, double> cpu_seen_;
};

}  // namespace gauntlet::exec

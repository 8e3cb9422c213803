// What the judge and its runners say to each other. Both ends are always from the same build.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

namespace gauntlet::exec {

// The ways to isolate a program, from the strongest to the weakest.
enum class Tier : std::uint8_t { namespaces, landlock, user, none };
inline std::vector<std::string> names_of(Tier /*tag*/) {
  return {"namespaces", "landlock", "user", "none"};
}

struct RunLimits {
  double cpu_seconds = 1;
  double wall_seconds = 4;  // not counting time spent waiting for a core
  std::int64_t memory_kib = std::int64_t{256} << 10;
  std::int64_t output_bytes = std::int64_t{64} << 20;
  std::int64_t scratch_bytes = std::int64_t{64} << 20;
  int processes = 1;              // at 1, fork fails and the figures are exact
  double sample_seconds = 0.008;  // how often the limits are checked; less than 1
};

enum class Ending : std::uint8_t {
  exited,
  signalled,
  cpu_limit,
  wall_limit,
  memory_limit,
  output_limit,
  scratch_limit,
  task_limit,   // too many processes or threads
  starved,      // the machine was too busy to let it reach any limit
  cancelled,    // by Run::cancel
  not_started,  // the program could not be executed
};

inline constexpr int kMostThreads = 512;
// The kernel's limit is only a last defence. The runner itself ends a run that passes kMostThreads.
inline constexpr int kMostTasks = kMostThreads + 16;
inline constexpr int kMostOpenFiles = 1024;

// Recursion may use all of the memory. Each thread reserves as much, so the size has a cap.
inline std::uint64_t stack_bytes_for(const RunLimits& limits) {
  constexpr std::uint64_t kLargestStack = std::uint64_t{1} << 30;
  return std::min((static_cast<std::uint64_t>(limits.memory_kib) + 8192) << 10, kLargestStack);
}

// The first versions of Landlock that guard against each of these without help.
inline constexpr int kLandlockGuardsTruncation = 3;
inline constexpr int kLandlockScopesSignals = 6;

// The rest is the wire format. A Setup or Request is followed by strings that each end with NUL.

// Followed by "+PATH" for each readable path, "-PATH" for each hidden one, and "=PATH" for the
// folder in which the runner may make its own.
struct Setup {
  Tier tier = Tier::namespaces;
  int landlock_abi = 0;  // the newest that may be used
  bool may_fork = false;
  bool switch_user = false;  // as root: run programs under a user id of their own
  std::int64_t scratch_bytes = 0;
};

// On success it comes with the program and scratch folders, and is followed by their paths as
// programs see them. On failure it is followed by the reason.
struct SetupReply {
  bool ready = false;
  std::uint32_t uid = 0;  // that programs run as
  int landlock_abi = 0;   // in use
  bool has_network_namespace = false;
};

// Comes with standard input and output, and is followed by the arguments, then the environment.
// One without arguments cancels the run in progress, if there is one.
struct Request {
  RunLimits limits;
  std::uint32_t argument_count = 0;
  bool may_close_output = false;
};

// Followed by an excerpt of standard error or, if the runner itself failed, by the reason.
struct Reply {
  bool runner_failed = false;
  Ending ending = Ending::exited;
  int code = 0;
  double cpu_seconds = 0;
  double wall_seconds = 0;
  double waiting_seconds = 0;
  std::int64_t memory_kib = 0;
  std::int64_t refused_kib = 0;
};

}  // namespace gauntlet::exec

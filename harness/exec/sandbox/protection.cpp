#include "exec/sandbox/protection.hpp"

#include "exec/sandbox/runner_link.hpp"
#include "support/error.hpp"

namespace gauntlet::exec {
namespace {

constexpr const char* kWatchedDisk =
    "Scratch space is measured every few milliseconds, not capped, and a deleted file that is "
    "mapped but no longer open escapes the count.";
constexpr const char* kKilledKeepers =
    "If both of a runner's processes are killed at once, the children of a compiler or script "
    "live on until they end or use up their CPU time.";

std::vector<std::string> landlock_gaps(int abi, bool shares_user) {
  std::vector<std::string> gaps = {
      "Programs can learn whether a path exists, and its size, but cannot read it.",
      "Programs can read other processes' command lines, but not their environment or memory.",
      kWatchedDisk, kKilledKeepers,
      "Temporary files work through TMPDIR and tmpfile(); a path spelt /tmp/NAME is denied."};
  const std::string when = shares_user ? "" : "With a toolchain that only root can reach: ";
  gaps.push_back(when +
                 "Threads and processes are counted every few milliseconds, not capped, and chmod "
                 "succeeds without effect.");
  if (abi < kLandlockScopesSignals) {
    gaps.push_back(when + "Only the first process of a compiler or script can be sent signals.");
  }
  return gaps;
}

Protection describe_namespaces(const SetupReply& setup, const std::string& landlock) {
  const std::string rest = "IPC and PID namespaces, a capped tmpfs, seccomp" + landlock;
  if (setup.has_network_namespace) return {.means = "user, mount, network, " + rest};
  return {.means = "user, mount, " + rest,
          .gaps = {"This machine allows no network namespace. Programs can list its connections, "
                   "but cannot use the network."}};
}

Protection describe_tier(Tier tier, const SetupReply& setup) {
  const int abi = setup.landlock_abi;
  const std::string landlock = "Landlock ABI " + std::to_string(abi);
  switch (tier) {
    case Tier::namespaces:
      return describe_namespaces(setup, abi > 0 ? ", " + landlock : "");
    case Tier::landlock:
      return {.means = landlock + ", seccomp, resource limits",
              .gaps = landlock_gaps(abi, setup.uid == ::geteuid())};
    case Tier::user:
      return {.means = "a user id for each runner, file modes, seccomp, resource limits",
              .gaps = {"Programs can read what any user can. Judging is refused if that includes "
                       "the problem, the submissions or the cache.",
                       "Programs can write where any user can. What they leave directly in /tmp, "
                       "/var/tmp, /dev/shm and /run/lock is removed after each run, but is not "
                       "limited in size, and another run can see it meanwhile.",
                       "Shared memory mapped from /dev/zero can escape the memory limit.",
                       kWatchedDisk, kKilledKeepers}};
    case Tier::none:
      break;
  }
  return {.means = "limits on time, memory and output",
          .gaps = {"Programs can do whatever you can. It is used only when asked for by name."}};
}

}  // namespace

Protection probe_tier(Tier tier) {
  try {
    const RunnerLink runner(tier, {}, Command{});
    return describe_tier(tier, runner.setup());
  } catch (const MachineError& error) {
    return {.why_unavailable = error.what()};
  }
}

}  // namespace gauntlet::exec

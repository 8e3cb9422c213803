#include "exec/runner/spawn.hpp"

#include <linux/capability.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>

#include "exec/runner/filters.hpp"
#include "exec/runner/system.hpp"

namespace gauntlet::exec {
namespace {

// The child shares the runner's memory until it executes, so it reports by writing here.
struct ChildState {
  const Cell& cell;
  const Launch& launch;
  RunFilter filter;
  const char* failed_step = nullptr;
  int error_number = 0;
};

bool set_run_limits(const RunLimits& limits) {
  rlimit stack{};
  ::getrlimit(RLIMIT_STACK, &stack);
  stack.rlim_cur = std::min<rlim_t>(stack_bytes_for(limits), stack.rlim_max);
  if (::setrlimit(RLIMIT_STACK, &stack) != 0) return false;
  if (limits.processes > 1) {
    // This limit ends a busy descendant even if every process of ours has been killed.
    const rlim_t seconds = 2 * static_cast<rlim_t>(limits.cpu_seconds) + 5;
    const rlimit cpu{seconds, seconds};
    ::setrlimit(RLIMIT_CPU, &cpu);
  }
  return true;
}

bool drop_privileges(const Cell& cell) {
  if (cell.user && (::syscall(SYS_setresgid, *cell.user, *cell.user, *cell.user) != 0 ||
                    ::syscall(SYS_setresuid, *cell.user, *cell.user, *cell.user) != 0)) {
    return false;
  }
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  __user_cap_data_struct nothing[_LINUX_CAPABILITY_U32S_3] = {};
  return ::syscall(SYS_capset, &header, nothing) == 0;
}

// Returns the step that failed, if one did.
const char* confine_child(ChildState& child) {
  const Cell& cell = child.cell;
  for (int stream = 0; stream < 3; ++stream) {
    if (::dup2(child.launch.streams[stream], stream) < 0) return "connect the standard streams";
  }
  if (::setpgid(0, 0) != 0) return "start a process group";
  if (!set_run_limits(child.launch.limits)) return "set the stack size";
  if (cell.tier != Tier::none) {
    if (!drop_privileges(cell)) return "drop privileges";
    if (cell.landlock_rules &&
        ::syscall(SYS_landlock_restrict_self, cell.landlock_rules.get(), 0) != 0) {
      return "apply the Landlock rules";
    }
    if (!child.filter.install(::getpid())) return "install the run's seccomp filter";
  }
  // This comes after the change of user, because that change clears it.
  if (::prctl(PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0) != 0) return "tie the program to its runner";
  sigset_t no_signals;
  ::sigemptyset(&no_signals);
  ::sigprocmask(SIG_SETMASK, &no_signals, nullptr);
  return nullptr;
}

int child_main(void* state) {
  auto& child = *static_cast<ChildState*>(state);
  child.failed_step = confine_child(child);
  if (child.failed_step == nullptr) {
    char* const* const arguments = child.launch.arguments;
    if (arguments == nullptr) ::_exit(0);
    // A child that the judge was starting may still hold the new file open for writing.
    for (int tries = 0; tries < 1000; ++tries) {
      ::execve(arguments[0], arguments, child.launch.environment);
      if (errno != ETXTBSY) break;
      ::usleep(2000);
    }
  }
  child.error_number = errno;
  ::_exit(127);
}

}  // namespace

Spawned spawn(const Cell& cell, const Launch& launch) {
  ChildState child{cell, launch, RunFilter(launch.limits.processes > 1, cell.signals_exposed)};
  alignas(64) static char stack[32 << 10];
  // Every descriptor of the runner closes on exec, so none has to be closed here.
  const pid_t pid = must(::clone(child_main, stack + sizeof stack, CLONE_VM | CLONE_VFORK | SIGCHLD,
                                 &child, cell.pass),
                         "start a process");
  if (child.error_number == 0) return {.pid = pid};
  ::waitpid(pid, nullptr, 0);
  errno = child.error_number;
  if (child.failed_step != nullptr) must(-1, child.failed_step);
  return {.error_number = child.error_number};
}

void kill_group(pid_t leader, std::uint64_t pass) {
  for (const pid_t target : {-leader, leader}) ::syscall(SYS_kill, target, SIGKILL, pass);
}

}  // namespace gauntlet::exec

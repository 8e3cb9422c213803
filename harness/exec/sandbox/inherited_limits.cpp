#include "exec/sandbox/inherited_limits.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <pthread.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/sysinfo.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <csignal>
#include <functional>

#include "support/empty_folder.hpp"
#include "support/file.hpp"
#include "support/text.hpp"

namespace gauntlet::exec {
namespace {

constexpr rlim_t kUsualStackBytes = 8 * kMebibyte;

struct LimitKind {
  int resource;
  const char* name;
  const char* unit;  // KiB as in `ulimit`, where the kernel counts bytes
  rlim_t to_start;
  rlim_t to_be_safe;
};

rlimit limit_of(int resource) {
  rlimit limit{};
  ::getrlimit(resource, &limit);
  return limit;
}

// The limit on processes also counts the threads of the user's other programs.
rlim_t tasks_of_user() {
  struct sysinfo system{};
  ::sysinfo(&system);
  // Counting is slow, so it is done only where the machine has enough tasks to matter.
  if (limit_of(RLIMIT_NPROC).rlim_max >= system.procs + rlim_t{kMostTasks}) return 0;
  const Fd processes = open_subfolder(AT_FDCWD, "/proc");
  rlim_t tasks = 0;
  for (const std::string& name : names_in(processes.get())) {
    struct stat status{};
    if (is_digit(name.front()) &&
        ::fstatat(processes.get(), (name + "/task").c_str(), &status, 0) == 0 &&
        status.st_uid == ::getuid()) {
      tasks += status.st_nlink - 2;
    }
  }
  return tasks;
}

std::array<LimitKind, 8> limit_kinds(const RunLimits& run) {
  // Memory that is only reserved is free, so no size of address space suits every right program.
  const rlim_t space = (static_cast<rlim_t>(run.memory_kib) << 10) + 1024 * kMebibyte;
  const rlim_t seconds = static_cast<rlim_t>(std::ceil(run.cpu_seconds)) + 2;
  static const rlim_t other_tasks = tasks_of_user();
  return {{
      {RLIMIT_STACK, "stack size (ulimit -s)", " KiB", kUsualStackBytes, stack_bytes_for(run)},
      {RLIMIT_AS, "address space (ulimit -v)", " KiB", space, RLIM_INFINITY},
      {RLIMIT_DATA, "data size (ulimit -d)", " KiB", space, RLIM_INFINITY},
      {RLIMIT_FSIZE, "file size (ulimit -f)", " KiB", RunLimits{}.scratch_bytes,
       static_cast<rlim_t>(run.scratch_bytes)},
      {RLIMIT_CPU, "CPU time (ulimit -t)", " s", seconds, seconds},
      {RLIMIT_NPROC, "processes (ulimit -u)", "", kMostTasks, kMostTasks + other_tasks},
      {RLIMIT_NOFILE, "open files (ulimit -n)", "", kMostOpenFiles, kMostOpenFiles},
      {RLIMIT_SIGPENDING, "pending signals (ulimit -i)", "", kMostThreads, kMostThreads},
  }};
}

rlim_t wanted_soft_limit(int resource, const rlimit& now) {
  // Some tools slow down under very high values of these two. Each run sets its own.
  if (resource == RLIMIT_STACK) return std::max(now.rlim_cur, kUsualStackBytes);
  if (resource == RLIMIT_NOFILE) return std::max<rlim_t>(now.rlim_cur, 16384);
  // The soft limit sends SIGXCPU, which can be explained. The hard limit only kills.
  if (resource == RLIMIT_CPU && now.rlim_max != RLIM_INFINITY) {
    return std::max<rlim_t>(now.rlim_max, 2) - 1;
  }
  return now.rlim_max;
}

// A modest stack is common, so other crashes must keep their verdicts there. Some runtimes catch
// the overflow and report it in words, and the crash of a child process cannot be seen at all.
bool may_have_filled_stack(const RunFacts& facts, const RunLimits& run) {
  if (run.processes > 1) return true;
  if (facts.ending == Ending::signalled && (facts.code == SIGSEGV || facts.code == SIGBUS)) {
    return true;
  }
  constexpr std::array kSigns = {"stack", "recursion", "access violation", "runtime error 2"};
  const std::string said = lowercase(facts.error_output);
  return std::ranges::any_of(kSigns, [&](const char* sign) { return contains(said, sign); });
}

std::string describe_limits_if(const RunLimits& run,
                               const std::function<bool(const HardLimit&)>& is_wanted) {
  std::vector<std::string> low;
  for (const HardLimit& limit : hard_limits(run)) {
    if (!is_wanted(limit)) continue;
    low.push_back(fmt::format("the hard limit on {} is only {}", limit.name, limit.value));
  }
  if (low.empty()) return "";
  return join(low, ", and ") + ". Raise it in the shell or the job that starts Gauntlet.";
}

}  // namespace

void raise_soft_limits() {
  for (const LimitKind& kind : limit_kinds({})) {
    rlimit limit = limit_of(kind.resource);
    limit.rlim_cur = std::min(wanted_soft_limit(kind.resource, limit), limit.rlim_max);
    ::setrlimit(kind.resource, &limit);
  }
  // The C library chose the size of threads' stacks from the limit that the process started with.
  pthread_attr_t threads;
  ::pthread_attr_init(&threads);
  ::pthread_attr_setstacksize(&threads, kUsualStackBytes);
  ::pthread_setattr_default_np(&threads);
  ::pthread_attr_destroy(&threads);
}

std::vector<HardLimit> hard_limits(const RunLimits& run) {
  std::vector<HardLimit> limits;
  for (const LimitKind& kind : limit_kinds(run)) {
    const rlim_t hard = limit_of(kind.resource).rlim_max;
    const rlim_t shown = std::string_view(kind.unit) == " KiB" ? hard >> 10 : hard;
    limits.push_back({kind.resource, kind.name,
                      hard == RLIM_INFINITY ? "unlimited" : std::to_string(shown) + kind.unit,
                      hard < kind.to_start, hard < kind.to_be_safe});
  }
  return limits;
}

std::string describe_hard_limits(const RunLimits& run, bool HardLimit::* effect) {
  return describe_limits_if(run, std::mem_fn(effect));
}

std::string describe_limits_behind(const RunFacts& facts, const RunLimits& run) {
  return describe_limits_if(run, [&](const HardLimit& limit) {
    return limit.may_cause_crash &&
           (limit.resource != RLIMIT_STACK || may_have_filled_stack(facts, run));
  });
}

}  // namespace gauntlet::exec

#include "exec/runner/cell.hpp"

#include <sys/prctl.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/sysinfo.h>
#include <sys/utsname.h>

#include <algorithm>
#include <cstdlib>

#include "exec/runner/filters.hpp"
#include "exec/runner/landlock.hpp"
#include "exec/runner/oversized.hpp"
#include "exec/runner/private_root.hpp"
#include "exec/runner/system.hpp"

namespace gauntlet::exec {
namespace {

void make_host_folders(const Plan& plan, Cell& cell) {
  cell.program_path = plan.folder + "/program";
  cell.scratch_path = plan.folder + "/scratch";
  must(::mkdir(cell.program_path.c_str(), 0755), "make " + cell.program_path);
  must(::mkdir(cell.scratch_path.c_str(), 0700), "make " + cell.scratch_path);
  if (plan.user) {
    must(::chown(plan.folder.c_str(), 0, *plan.user), "hand over " + plan.folder);
    must(::chmod(plan.folder.c_str(), 0710), "hand over " + plan.folder);
  }
  cell.program = must_open(cell.program_path, O_PATH | O_DIRECTORY);
}

void lower_limit(int resource, rlim_t value) {
  rlimit limit{};
  must(::getrlimit(resource, &limit), "read a resource limit");
  limit.rlim_cur = limit.rlim_max = std::min(value, limit.rlim_max);
  must(::setrlimit(resource, &limit), "set a resource limit");
}

// From Linux 5.14, RLIMIT_NPROC counts each user namespace on its own.
bool counts_tasks_per_namespace() {
  utsname system{};
  ::uname(&system);
  char* rest = nullptr;
  const long major = std::strtol(system.release, &rest, 10);
  return major > 5 || (major == 5 && std::strtol(rest + 1, nullptr, 10) >= 14);
}

rlim_t task_limit(const Plan& plan) {
  if (plan.user || (plan.setup.tier == Tier::namespaces && counts_tasks_per_namespace())) {
    return kMostTasks;
  }
  // The user's other programs count too, so leave them room to grow.
  struct sysinfo system{};
  ::sysinfo(&system);
  return system.procs + rlim_t{8} * kMostThreads;
}

// Programs inherit all of these.
void set_standing_limits(const Plan& plan) {
  // A limit of 1 keeps a core dump even from the system's crash reporter. A limit of 0 does not.
  lower_limit(RLIMIT_CORE, 1);
  lower_limit(RLIMIT_NOFILE, kMostOpenFiles);
  lower_limit(RLIMIT_FSIZE, static_cast<rlim_t>(plan.setup.scratch_bytes));
  lower_limit(RLIMIT_NPROC, task_limit(plan));
  // With huge pages, touching one byte of a big array would count as 2 MiB on some machines.
  ::prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
}

}  // namespace

Cell build_cell(const Plan& plan) {
  const Tier tier = plan.setup.tier;
  Cell cell{.tier = tier, .user = plan.user, .largest_request = largest_memory_request()};
  const bool wants_landlock = tier == Tier::namespaces || tier == Tier::landlock;
  const int abi = wants_landlock ? landlock_abi(plan.setup.landlock_abi) : 0;
  if (tier == Tier::landlock && abi < 1) throw std::runtime_error("Landlock is not available");
  if (tier == Tier::user && !plan.user) throw std::runtime_error("it needs root");

  if (tier == Tier::namespaces) {
    enter_private_root(plan, abi > 0, cell);
  } else {
    make_host_folders(plan, cell);
  }
  cell.scratch = must_open(cell.scratch_path, O_RDONLY | O_DIRECTORY);
  if (plan.user) must(::fchown(cell.scratch.get(), *plan.user, *plan.user), "switch user");
  must(::fchdir(cell.scratch.get()), "enter the scratch folder");
  cell.landlock_abi = abi;
  if (abi > 0) cell.landlock_rules = make_landlock_rules(plan, cell, abi);
  set_standing_limits(plan);
  if (tier == Tier::none) return cell;

  const bool shares_user = tier == Tier::landlock && !plan.user;
  cell.signals_exposed = shares_user && abi < kLandlockScopesSignals;
  must(::prctl(PR_SET_DUMPABLE, 0, 0, 0, 0), "hide the runner's memory");
  must(::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "give up gaining privileges");
  cell.intercepted_calls = intercept_calls(tier == Tier::landlock, cell.largest_request);
  if (!plan.setup.may_fork) {
    must(::getrandom(&cell.pass, sizeof cell.pass, 0), "draw a random number");
    install_single_process_filter(cell.pass);
  }
  install_standing_filter({.change_modes = !shares_user,
                           .truncate_by_path = !shares_user || abi >= kLandlockGuardsTruncation});
  return cell;
}

}  // namespace gauntlet::exec

#include "exec/runner/usage.hpp"

#include <sys/fsuid.h>
#include <sys/stat.h>
#include <sys/statfs.h>

#include <algorithm>
#include <cstdlib>
#include <set>

#include "exec/runner/system.hpp"
#include "support/empty_folder.hpp"

namespace gauntlet::exec {
namespace {

std::string proc_path(pid_t pid, const char* name) {
  return "/proc/" + std::to_string(pid) + '/' + name;
}

// The number after a label such as "\nVmRSS:".
std::int64_t labelled_number(const std::string& text, std::string_view label) {
  const std::size_t at = text.find(label);
  return at == std::string::npos ? 0 : std::strtoll(&text[at + label.size()], nullptr, 10);
}

// The number that has `skipped` space-separated fields between it and `from`.
double nth_number(const std::string& text, std::size_t from, int skipped) {
  for (; skipped > 0 && from != std::string::npos; --skipped) from = text.find(' ', from + 1);
  return from < text.size() ? std::strtod(&text[from], nullptr) : 0;
}

double own_cpu_seconds(pid_t pid) {
  clockid_t clock = 0;
  return ::clock_getcpuclockid(pid, &clock) == 0 ? seconds_on(clock) : 0;
}

double waited_for_cpu_seconds(pid_t pid) {
  const std::string stat = peek(proc_path(pid, "stat"));
  const std::size_t name_end = stat.rfind(')');
  return (nth_number(stat, name_end, 14) + nth_number(stat, name_end, 15)) /
         static_cast<double>(::sysconf(_SC_CLK_TCK));
}

std::vector<std::string> thread_folders(pid_t pid) {
  const std::string tasks = proc_path(pid, "task/");
  std::vector<std::string> folders = names_in(open_subfolder(AT_FDCWD, tasks).get());
  for (std::string& folder : folders) folder.insert(0, tasks);
  return folders;
}

// Once the first thread has exited, only the others' files tell the memory.
std::string status_with_memory(pid_t pid) {
  std::string status = peek(proc_path(pid, "status"));
  if (status.find("\nVmRSS:") != std::string::npos) return status;
  const std::vector<std::string> threads = thread_folders(pid);
  return threads.empty() ? status : peek(threads.back() + "/status");
}

// Root in a container may not look into another user's process, but that user may.
class LookAsProgram {
 public:
  explicit LookAsProgram(const Cell& cell) : switched_(cell.user.has_value()) {
    if (switched_) become(cell.user.value_or(0));
  }
  LookAsProgram(const LookAsProgram&) = delete;
  ~LookAsProgram() {
    if (switched_) become(0);
  }

 private:
  static void become(uid_t user) {
    ::setfsgid(user);
    ::setfsuid(user);
  }
  bool switched_;
};

struct DiskUse {
  std::int64_t bytes = 0;
  std::int64_t files = 0;

  void add(const struct stat& status) {
    bytes += status.st_blocks * 512;
    ++files;
  }
};

void measure_folder(int folder, int depth, DiskUse& use) {
  constexpr int kDeepestFolder = 100;
  for (const std::string& name : names_in(folder)) {
    struct stat status{};
    if (use.files >= kMostScratchFiles) return;
    if (::fstatat(folder, name.c_str(), &status, AT_SYMLINK_NOFOLLOW) != 0) continue;
    use.add(status);
    if (!S_ISDIR(status.st_mode)) continue;
    const Fd inner = open_subfolder(folder, name);
    // A folder that a program can fill but the runner cannot measure counts as over the limit.
    const bool write_only = !inner && errno == EACCES && (status.st_mode & S_IWUSR) != 0;
    if (depth > kDeepestFolder || write_only) use.files = kMostScratchFiles;
    measure_folder(inner.get(), depth + 1, use);
  }
}

void measure_deleted_files(pid_t pid, dev_t device, std::set<ino_t>& seen, DiskUse& use) {
  const Fd descriptors = open_subfolder(AT_FDCWD, proc_path(pid, "fd"));
  for (const std::string& name : names_in(descriptors.get())) {
    struct stat status{};
    if (::fstatat(descriptors.get(), name.c_str(), &status, 0) == 0 && status.st_nlink == 0 &&
        status.st_dev == device && seen.insert(status.st_ino).second) {
      use.add(status);
    }
  }
}

}  // namespace

std::vector<pid_t> all_processes() {
  std::vector<pid_t> processes;
  for (const std::string& name : names_in(open_subfolder(AT_FDCWD, "/proc").get())) {
    const auto pid = static_cast<pid_t>(std::strtol(name.c_str(), nullptr, 10));
    if (pid > 0) processes.push_back(pid);
  }
  return processes;
}

Usage Meter::sample(double reaped_cpu_seconds, std::int64_t memory_limit_kib) {
  members_ = {leader_};
  if (whole_group_) {
    for (const pid_t pid : all_processes()) {
      if (pid != leader_ && ::getpgid(pid) == leader_) members_.push_back(pid);
    }
  }

  Usage usage{.cpu_seconds = reaped_cpu_seconds};
  for (const pid_t pid : members_) {
    const double cpu = own_cpu_seconds(pid);
    cpu_seen_[pid] = std::max(cpu_seen_[pid], cpu);
    usage.cpu_seconds += cpu + (whole_group_ ? waited_for_cpu_seconds(pid) : 0);
    const std::string status = status_with_memory(pid);
    for (const char* label : {"\nVmRSS:", "\nVmSwap:", "\nVmPTE:"}) {
      usage.memory_kib += labelled_number(status, label);
    }
    usage.threads += labelled_number(status, "\nThreads:");
    if (status.find("\nVmRSS:") != std::string::npos) ++usage.processes;
  }
  // The kernel drops the CPU time of a child that nobody waits for, so the time that was seen of it
  // is kept here.
  double seen = 0;
  for (const auto& [pid, cpu] : cpu_seen_) seen += cpu;
  usage.cpu_seconds = std::max(usage.cpu_seconds, seen);

  // Forked processes share pages. Counting each once is slow, so it is done only when it matters.
  if (usage.memory_kib > memory_limit_kib && members_.size() > 1) {
    const LookAsProgram look(cell_);
    std::int64_t shares = 0;
    for (const pid_t pid : members_) {
      const std::string rollup = peek(proc_path(pid, "smaps_rollup"));
      shares += rollup.empty() ? labelled_number(status_with_memory(pid), "\nVmRSS:")
                               : labelled_number(rollup, "\nPss:");
    }
    usage.memory_kib = shares;
  }
  return usage;
}

double Meter::waiting_seconds() const {
  double longest_ns = 0;
  for (const pid_t pid : members_) {
    for (const std::string& thread : thread_folders(pid)) {
      longest_ns = std::max(longest_ns, nth_number(peek(thread + "/schedstat"), 0, 1));
    }
  }
  return longest_ns / 1e9;
}

bool Meter::scratch_is_full(std::int64_t limit_bytes) const {
  if (cell_.tier == Tier::namespaces) {
    struct statfs tmpfs{};
    return ::fstatfs(cell_.scratch.get(), &tmpfs) == 0 &&
           (tmpfs.f_bfree == 0 || tmpfs.f_ffree == 0);
  }
  DiskUse use;
  // The judge shares the cell's descriptor, and its position with it.
  measure_folder(open_subfolder(cell_.scratch.get(), ".").get(), 0, use);
  struct stat scratch{};
  ::fstat(cell_.scratch.get(), &scratch);
  const LookAsProgram look(cell_);
  std::set<ino_t> seen;
  for (const pid_t pid : members_) measure_deleted_files(pid, scratch.st_dev, seen, use);
  return use.bytes >= limit_bytes || use.files >= kMostScratchFiles;
}

}  // namespace gauntlet::exec

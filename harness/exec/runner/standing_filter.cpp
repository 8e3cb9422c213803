#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>

#include <initializer_list>
#include <memory>

#include "exec/runner/filters.hpp"
#include "exec/runner/system.hpp"

namespace gauntlet::exec {
namespace {

// Missing on purpose: networking, memfd and System V memory (resident size misses them), ptrace,
// io_uring, keyrings, mounts and namespaces. clone3 and openat2 hide their flags from the filter;
// the C library falls back when they are absent.
constexpr std::string_view kAlwaysAllowed =
    // Files and descriptors.
    "read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek close "
    "close_range creat dup dup2 dup3 pipe pipe2 sendfile splice copy_file_range stat fstat lstat "
    "newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat getdents "
    "getdents64 getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 "
    "link linkat symlink symlinkat mknod mknodat ftruncate fsync fdatasync flock fadvise64 umask "
    // Waiting, and socket pairs.
    "poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait "
    "epoll_pwait2 eventfd eventfd2 signalfd4 sendmsg recvmsg sendto recvfrom shutdown getsockname "
    "getpeername getsockopt "
    // Memory.
    "brk munmap mremap mprotect madvise mincore msync membarrier "
    // Processes and threads. The small filters narrow these.
    "execve execveat fork vfork exit exit_group wait4 waitid kill tkill tgkill setpgid futex "
    "set_tid_address set_robust_list rseq arch_prctl sched_yield restart_syscall "
    // Signals and time.
    "rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait "
    "sigaltstack pause alarm getitimer setitimer timer_create timer_settime timer_gettime "
    "timer_getoverrun timer_delete timerfd_create timerfd_settime timerfd_gettime nanosleep "
    "clock_nanosleep clock_gettime clock_getres gettimeofday time times "
    // Calls that only read facts about the process and the system.
    "getpid getppid gettid getpgrp getpgid getsid getuid geteuid getgid getegid getresuid "
    "getresgid getgroups getrlimit setrlimit getrusage getpriority getcpu getrandom uname sysinfo "
    "sched_getaffinity sched_getparam sched_getscheduler sched_get_priority_min "
    "sched_get_priority_max capget "
    // Giving up privileges.
    "setresuid setresgid setfsuid setfsgid capset seccomp landlock_restrict_self";

constexpr std::string_view kModeAndTimeCalls =
    "chmod fchmod fchmodat utime utimes futimesat utimensat";

constexpr std::uint64_t kWholeInt = 0xFFFFFFFF;

class FilterRules {
 public:
  FilterRules() : context_(seccomp_init(SCMP_ACT_ERRNO(ENOSYS)), seccomp_release) {
    if (!context_) throw std::runtime_error("cannot start a seccomp filter");
    constexpr std::uint32_t kBinaryTree = 2;
    seccomp_attr_set(context_.get(), SCMP_FLTATR_CTL_OPTIMIZE, kBinaryTree);
    seccomp_attr_set(context_.get(), SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_KILL_PROCESS);
  }

  void add(std::uint32_t action, std::string_view names,
           std::initializer_list<scmp_arg_cmp> tests = {}) {
    while (!names.empty()) {
      const std::string name(names.substr(0, names.find(' ')));
      names.remove_prefix(std::min(names.size(), name.size() + 1));
      const int call = seccomp_syscall_resolve_name(name.c_str());
      if (call < 0) continue;  // not on this architecture
      const int error = seccomp_rule_add_array(context_.get(), action, call,
                                               static_cast<unsigned>(tests.size()), tests.begin());
      errno = -error;
      must(error, "add a seccomp rule");
    }
  }

  // Allows the call where the masked argument has one of the values.
  void allow_if(std::string_view name, unsigned argument, std::uint64_t mask,
                std::initializer_list<std::uint64_t> values) {
    for (const std::uint64_t value : values) {
      add(SCMP_ACT_ALLOW, name, {{argument, SCMP_CMP_MASKED_EQ, mask, value}});
    }
  }

  std::vector<sock_filter> compile() const {
    int ends[2];
    must(::pipe2(ends, O_CLOEXEC), "make a pipe");
    const Fd reader(ends[0]);
    const Fd writer(ends[1]);
    must(seccomp_export_bpf(context_.get(), writer.get()), "compile the seccomp filter");
    std::vector<sock_filter> code(BPF_MAXINSNS);
    const ssize_t size = ::read(reader.get(), code.data(), code.size() * sizeof(sock_filter));
    code.resize(static_cast<std::size_t>(must(size, "read the filter")) / sizeof(sock_filter));
    return code;
  }

 private:
  std::unique_ptr<void, void (*)(scmp_filter_ctx)> context_;
};

void allow_by_arguments(FilterRules& rules) {
  constexpr std::uint64_t kNewNamespaces = CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID |
                                           CLONE_NEWNET | CLONE_NEWIPC | CLONE_NEWUTS |
                                           CLONE_NEWCGROUP;
  rules.allow_if("clone", 0, kNewNamespaces, {0});
  // Shared anonymous memory outlives its mapping, and so escapes resident size.
  rules.allow_if("mmap", 3, MAP_SHARED | MAP_ANONYMOUS, {0, MAP_SHARED, MAP_ANONYMOUS});
  // Older Landlock misses O_TRUNC on a file that is not opened for writing.
  for (const auto& [name, flags] : {std::pair{"open", 1U}, std::pair{"openat", 2U}}) {
    rules.allow_if(name, flags, O_ACCMODE | O_TRUNC,
                   {O_RDONLY, O_WRONLY, O_RDWR, O_WRONLY | O_TRUNC, O_RDWR | O_TRUNC});
  }
  // A datagram pair could send to any socket on the machine, and another family to the network.
  for (const std::uint64_t type : {SOCK_STREAM, SOCK_SEQPACKET}) {
    rules.add(SCMP_ACT_ALLOW, "socketpair",
              {{0, SCMP_CMP_MASKED_EQ, kWholeInt, AF_UNIX}, {1, SCMP_CMP_MASKED_EQ, 0xF, type}});
  }
  // Not F_SETOWN, leases or notifications, which signal other processes.
  rules.allow_if("fcntl", 1, kWholeInt,
                 {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_GETLK, F_SETLK,
                  F_SETLKW, F_GETPIPE_SZ});
  rules.allow_if("ioctl", 1, kWholeInt,
                 {TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX,
                  SECCOMP_IOCTL_NOTIF_RECV, SECCOMP_IOCTL_NOTIF_SEND, SECCOMP_IOCTL_NOTIF_ADDFD});
  rules.allow_if("prctl", 0, kWholeInt,
                 {PR_SET_NAME, PR_GET_NAME, PR_SET_PDEATHSIG, PR_GET_DUMPABLE, PR_CAPBSET_READ});
  rules.allow_if("prlimit64", 0, kWholeInt, {0});
  rules.allow_if("sched_setaffinity", 0, kWholeInt, {0});
}

}  // namespace

void install_standing_filter(SafeCalls safe) {
  FilterRules rules;
  rules.add(SCMP_ACT_ALLOW, kAlwaysAllowed);
  allow_by_arguments(rules);
  // Linkers treat a failed chmod as an error, so where it is unsafe it does nothing and succeeds.
  rules.add(safe.change_modes ? SCMP_ACT_ALLOW : SCMP_ACT_ERRNO(0), kModeAndTimeCalls);
  if (safe.truncate_by_path) rules.add(SCMP_ACT_ALLOW, "truncate");
  rules.add(SCMP_ACT_ERRNO(EPERM), "socket setsid setpriority chown fchown lchown fchownat");
  rules.add(SCMP_ACT_ERRNO(EOPNOTSUPP),
            "fallocate getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr setxattr "
            "lsetxattr fsetxattr");
  std::vector<sock_filter> code = rules.compile();
  must(install_filter(code), "install the seccomp filter");
}

}  // namespace gauntlet::exec

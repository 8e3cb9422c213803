// Written as BPF, because compiling even a tiny filter with libseccomp costs more than a run.
// They check no architecture: the standing filter kills foreign calls.
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/syscall.h>

#include <csignal>
#include <cstddef>
#include <cstdint>

#include "exec/runner/filters.hpp"
#include "exec/runner/system.hpp"

namespace gauntlet::exec {
namespace {

constexpr sock_filter kLoadCall = {BPF_LD | BPF_W | BPF_ABS, 0, 0, offsetof(seccomp_data, nr)};
constexpr sock_filter kAllowCall = {BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ALLOW};
constexpr sock_filter kRefuseCall = {BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ERRNO | EPERM};
constexpr sock_filter kKillCaller = {BPF_RET | BPF_K, 0, 0, SECCOMP_RET_KILL_PROCESS};
constexpr sock_filter kAskRunner = {BPF_RET | BPF_K, 0, 0, SECCOMP_RET_USER_NOTIF};

// The low half is all that the kernel reads of an int.
sock_filter load_argument(unsigned index, bool high_half = false) {
  static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__);
  const std::size_t offset = offsetof(seccomp_data, args) + 8 * index + (high_half ? 4 : 0);
  return {BPF_LD | BPF_W | BPF_ABS, 0, 0, static_cast<std::uint32_t>(offset)};
}

// Each skips `yes` or `no` instructions.
sock_filter if_equal(long value, std::uint8_t yes, std::uint8_t no) {
  return {BPF_JMP | BPF_JEQ | BPF_K, yes, no, static_cast<std::uint32_t>(value)};
}
sock_filter if_above(std::uint32_t value, std::uint8_t yes, std::uint8_t no) {
  return {BPF_JMP | BPF_JGT | BPF_K, yes, no, value};
}
sock_filter if_any_bit(std::uint32_t bits, std::uint8_t yes, std::uint8_t no) {
  return {BPF_JMP | BPF_JSET | BPF_K, yes, no, bits};
}

}  // namespace

long install_filter(std::vector<sock_filter>& code, unsigned flags) {
  const sock_fprog program{static_cast<unsigned short>(code.size()), code.data()};
  // Without this flag, kernels before 5.16 slow filtered programs with Spectre mitigations.
  const long result = ::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER,
                                flags | SECCOMP_FILTER_FLAG_SPEC_ALLOW, &program);
  if (result >= 0 || errno != EINVAL) return result;
  return ::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &program);
}

void install_single_process_filter(std::uint64_t pass) {
  std::vector<sock_filter> code = {kLoadCall};
  // Ends a rule with `outcome`, unless the third argument is the pass.
  const auto unless_passed = [&](sock_filter outcome) {
    code.insert(
        code.end(),
        {load_argument(2), if_equal(static_cast<std::uint32_t>(pass), 0, 2), load_argument(2, true),
         if_equal(static_cast<std::uint32_t>(pass >> 32), 1, 0), outcome, kAllowCall});
  };
#ifdef SYS_fork
  code.insert(code.end(), {if_equal(SYS_fork, 1, 0), if_equal(SYS_vfork, 0, 1), kRefuseCall});
#endif
  code.insert(code.end(),
              {if_equal(SYS_clone, 0, 8), load_argument(0), if_any_bit(CLONE_THREAD, 5, 0)});
  unless_passed(kRefuseCall);
  code.insert(code.end(), {if_equal(SYS_kill, 1, 0), if_equal(SYS_tkill, 0, 8), load_argument(1),
                           if_equal(SIGKILL, 0, 5)});
  unless_passed(kKillCaller);
  code.insert(code.end(), {if_equal(SYS_tgkill, 0, 3), load_argument(2), if_equal(SIGKILL, 0, 1),
                           kKillCaller, kAllowCall});
  must(install_filter(code), "install the seccomp filter");
}

RunFilter::RunFilter(bool may_fork, bool signals_exposed) {
  if (!may_fork && !signals_exposed) return;
  code_ = {kLoadCall};
  if (may_fork) code_.insert(code_.end(), {if_equal(SYS_setpgid, 0, 1), kRefuseCall});
  if (signals_exposed) {
    for (const long call : {SYS_kill, SYS_tkill, SYS_tgkill}) {
      pid_slots_.push_back(code_.size() + 2);
      code_.insert(code_.end(), {if_equal(call, 0, 4), load_argument(0), if_equal(0, 1, 0),
                                 kRefuseCall, kAllowCall});
    }
  }
  code_.push_back(kAllowCall);
}

bool RunFilter::install(pid_t own_pid) {
  for (const std::size_t slot : pid_slots_) code_[slot].k = static_cast<std::uint32_t>(own_pid);
  return code_.empty() || install_filter(code_) == 0;
}

Fd intercept_calls(bool temporary_files, std::optional<std::uint64_t> largest_request) {
  std::vector<sock_filter> code = {kLoadCall};
  if (temporary_files) {
    code.insert(code.end(), {if_equal(SYS_openat, 0, 4), load_argument(2),
                             if_any_bit(O_TMPFILE & ~O_DIRECTORY, 0, 1), kAskRunner, kAllowCall});
  }
  if (largest_request) {
    const auto high = static_cast<std::uint32_t>(*largest_request >> 32);
    const auto low = static_cast<std::uint32_t>(*largest_request);
    // The kernel counts only a mapping that is writable, private and not a mere reservation.
    code.insert(code.end(),
                {if_equal(SYS_mmap, 0, 10), load_argument(2), if_any_bit(PROT_WRITE, 0, 8),
                 load_argument(3), if_any_bit(MAP_NORESERVE | MAP_SHARED, 6, 0),
                 load_argument(1, true), if_above(high, 3, 0), if_equal(high, 0, 3),
                 load_argument(1), if_above(low, 0, 1), kAskRunner});
  }
  code.push_back(kAllowCall);
  return Fd(static_cast<int>(install_filter(code, SECCOMP_FILTER_FLAG_NEW_LISTENER)));
}

}  // namespace gauntlet::exec

#include "exec/runner/intercepted.hpp"

#include <linux/seccomp.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>

#include <algorithm>

#include "exec/runner/system.hpp"

namespace gauntlet::exec {
namespace {

// tmpfile() insists on /tmp, which Landlock denies, so it gets a nameless file in the scratch
// folder. Returns the program's new descriptor, or minus the error number.
int hand_over_temporary_file(const Cell& cell, const seccomp_notif& call) {
  const std::string name = ".nameless-" + std::to_string(call.id);
  const Fd file(
      ::openat(cell.scratch.get(), name.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
  ::unlinkat(cell.scratch.get(), name.c_str(), 0);
  seccomp_notif_addfd handover{};
  handover.id = call.id;
  handover.srcfd = static_cast<std::uint32_t>(file.get());
  handover.newfd_flags = static_cast<std::uint32_t>(call.data.args[2] & O_CLOEXEC);
  const int number = ::ioctl(cell.intercepted_calls.get(), SECCOMP_IOCTL_NOTIF_ADDFD, &handover);
  return number < 0 ? -errno : number;
}

}  // namespace

std::uint64_t serve_intercepted_call(const Cell& cell) {
  seccomp_notif call{};
  if (::ioctl(cell.intercepted_calls.get(), SECCOMP_IOCTL_NOTIF_RECV, &call) != 0) return 0;
  const bool wants_memory = call.data.nr == SYS_mmap;
  const int result = wants_memory ? -ENOMEM : hand_over_temporary_file(cell, call);
  seccomp_notif_resp response{};
  response.id = call.id;
  response.val = std::max(result, 0);
  response.error = std::min(result, 0);
  ::ioctl(cell.intercepted_calls.get(), SECCOMP_IOCTL_NOTIF_SEND, &response);
  return wants_memory ? call.data.args[1] : 0;
}

}  // namespace gauntlet::exec

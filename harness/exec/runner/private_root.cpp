#include "exec/runner/private_root.hpp"

#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <climits>
#include <cstdint>
#include <map>

#include "exec/runner/system.hpp"
#include "exec/runner/usage.hpp"

namespace gauntlet::exec {
namespace {

// Older C libraries lack these, and the kernel's header clashes with theirs.
struct MountAttributes {
  std::uint64_t set = 0;
  std::uint64_t clear = 0;
  std::uint64_t propagation = 0;
  std::uint64_t user_namespace = 0;
};
constexpr std::uint64_t kReadOnlyNoSetuid = 0x3;
constexpr unsigned kWholeTree = 0x8000;
constexpr unsigned kCloneTree = 0x1;

// Until the pivot, the new root is the working folder and the old one is still "/".
std::string in_new_root(const std::string& path) { return "." + path; }

void make_parents(const std::string& path) {
  for (std::size_t end = 2; (end = path.find('/', end)) != std::string::npos; ++end) {
    ::mkdir(path.substr(0, end).c_str(), 0755);
  }
}

void mount_tmpfs(const std::string& target, const std::string& options) {
  must(
      ::mount("tmpfs", target.c_str(), "tmpfs", MS_NOSUID | MS_NODEV | MS_NOATIME, options.c_str()),
      "mount a tmpfs");
}

void bind_tree(const std::string& source, const std::string& target) {
  must(::mount(source.c_str(), target.c_str(), nullptr, MS_BIND | MS_REC, nullptr),
       "bind " + source);
}

void expose_path(const std::string& path) {
  struct stat status{};
  if (::lstat(path.c_str(), &status) != 0) return;
  const std::string target = in_new_root(path);
  make_parents(target);
  if (S_ISLNK(status.st_mode)) {
    char text[PATH_MAX] = {};
    must(::readlink(path.c_str(), text, sizeof text - 1), "read the link " + path);
    if (::symlink(text, target.c_str()) != 0 && errno != EEXIST) must(-1, "link " + path);
    return;
  }
  if (S_ISDIR(status.st_mode)) {
    ::mkdir(target.c_str(), 0755);
  } else {
    ::mknod(target.c_str(), S_IFREG, 0);
  }
  bind_tree(path, target);
}

void mask_path(const std::string& path) {
  struct stat status{};
  const std::string target = in_new_root(path);
  if (::stat(target.c_str(), &status) != 0) return;
  if (S_ISDIR(status.st_mode)) return mount_tmpfs(target, "mode=755,size=4k");
  ::mknod("./.nothing", S_IFREG, 0);
  bind_tree("./.nothing", target);
}

void expose_toolchains(const Plan& plan) {
  // Sorted like this, a folder comes before what is in it, so the rule for the innermost path wins.
  std::map<std::string, bool> is_readable;
  for (const std::string& path : plan.hidden) is_readable[path] = false;
  for (const std::string& path : plan.readable) is_readable[path] = true;
  for (const auto& [path, readable] : is_readable) {
    if (readable) {
      expose_path(path);
    } else {
      mask_path(path);
    }
  }
}

void expose_devices(bool has_landlock) {
  for (const char* device : {"/dev/null", "/dev/random", "/dev/urandom"}) expose_path(device);
  // Opened for writing, /dev/zero gives shared memory that resident size does not count.
  if (has_landlock) expose_path("/dev/zero");
  const std::pair<const char*, const char*> links[] = {{"/proc/self/fd", "./dev/fd"},
                                                       {"/proc/self/fd/0", "./dev/stdin"},
                                                       {"/proc/self/fd/1", "./dev/stdout"},
                                                       {"/proc/self/fd/2", "./dev/stderr"},
                                                       {"/scratch", "./dev/shm"}};
  for (const auto& [text, link] : links) must(::symlink(text, link), "make /dev");
}

// Leaves the working folder in a new tmpfs that covers nothing still needed from the old root.
void start_new_root() {
  must(::mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr), "make mounts private");
  const char* const base = ::access("/sys", F_OK) == 0 ? "/sys" : "/tmp";
  mount_tmpfs(base, "mode=755,size=1m");
  must(::chdir(base), "enter the new root");
  for (const char* folder : {"./program", "./scratch", "./proc"}) {
    must(::mkdir(folder, 0755), "make the new root");
  }
}

}  // namespace

void enter_private_root(const Plan& plan, bool has_landlock, Cell& cell) {
  start_new_root();
  expose_toolchains(plan);
  expose_devices(has_landlock);
  must(::mount("proc", "./proc", "proc", MS_NOSUID | MS_NODEV | MS_NOEXEC, nullptr), "mount /proc");

  mount_tmpfs("./program", "mode=755");
  cell.program = Fd(
      static_cast<int>(must(::syscall(SYS_open_tree, AT_FDCWD, "./program", kCloneTree | O_CLOEXEC),
                            "keep /program writable for the judge")));
  MountAttributes attributes{.set = kReadOnlyNoSetuid};
  // /tmp is the scratch folder, unless a toolchain lives below it.
  if (::symlink("/scratch", "./tmp") != 0 && errno != EEXIST) must(-1, "make /tmp");
  must(::syscall(SYS_mount_setattr, AT_FDCWD, ".", kWholeTree, &attributes, sizeof attributes),
       "make the root read-only");
  mount_tmpfs("./scratch", "mode=700,size=" + std::to_string(plan.setup.scratch_bytes) +
                               ",nr_inodes=" + std::to_string(kMostScratchFiles + 1));

  must(::syscall(SYS_pivot_root, ".", "."), "change the root");
  must(::umount2(".", MNT_DETACH), "detach the old root");
  must(::chdir("/"), "enter the new root");
  cell.program_path = "/program";
  cell.scratch_path = "/scratch";
}

}  // namespace gauntlet::exec

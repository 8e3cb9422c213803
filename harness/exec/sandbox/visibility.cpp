#include "exec/sandbox/visibility.hpp"

#include <sys/stat.h>
#include <sys/statvfs.h>

#include <algorithm>
#include <array>
#include <set>

#include "support/error.hpp"
#include "support/installation.hpp"

namespace gauntlet::exec {
namespace {

constexpr std::array kSystemPaths = {"/usr",
                                     "/bin",
                                     "/lib",
                                     "/lib64",
                                     "/nix/store",
                                     "/etc/alternatives",
                                     "/etc/ld.so.cache",
                                     "/etc/ld.so.conf",
                                     "/etc/ld.so.conf.d"};

// Resolves the path as the kernel would, and keeps every link that it passes.
void add_with_links(const fs::path& path, std::set<fs::path>& paths, int links_left = 40) {
  fs::path reached;
  for (auto part = path.begin(); part != path.end(); ++part) {
    reached = (reached / *part).lexically_normal();
    std::error_code not_a_link;
    const fs::path target = fs::read_symlink(reached, not_a_link);
    if (not_a_link) continue;
    paths.insert(reached);
    fs::path onward = reached.parent_path() / target;
    while (++part != path.end()) onward /= *part;
    if (links_left > 0) add_with_links(onward, paths, links_left - 1);
    return;
  }
  if (!reached.has_filename()) reached = reached.parent_path();
  if (::access(reached.c_str(), F_OK) == 0) paths.insert(reached);
}

bool is_indispensable(const fs::path& path) {
  static const std::set<fs::path> folders = {"/",          "/usr",       "/usr/bin",
                                             "/usr/lib",   "/usr/local", "/usr/local/bin",
                                             "/usr/share", "/bin",       "/lib"};
  return folders.contains(path) || path.parent_path() == "/usr/bin" || path.parent_path() == "/bin";
}

bool others_may(const fs::path& path, mode_t permission) {
  struct stat status{};
  return ::stat(path.c_str(), &status) == 0 && (status.st_mode & permission) != 0;
}

}  // namespace

bool is_system_path(const fs::path& path) {
  return std::ranges::any_of(kSystemPaths,
                             [&](const char* folder) { return is_within(path, folder); });
}

std::vector<fs::path> readable_paths(const std::vector<fs::path>& extra) {
  std::set<fs::path> paths;
  for (const char* path : kSystemPaths) add_with_links(path, paths);
  // /usr already holds what /bin and /lib lead to.
  std::erase_if(paths,
                [](const fs::path& path) { return path != "/usr" && is_within(path, "/usr"); });
  for (const fs::path& path : extra) add_with_links(path, paths);
  return {paths.begin(), paths.end()};
}

std::vector<fs::path> hideable_paths(const std::vector<fs::path>& paths) {
  std::set<fs::path> canonical;
  for (const fs::path& path : paths) {
    if (path.empty()) continue;
    std::error_code error;
    fs::path resolved = fs::weakly_canonical(fs::absolute(path), error);
    if (!resolved.has_filename()) resolved = resolved.parent_path();
    if (!error && !is_indispensable(resolved)) canonical.insert(resolved);
  }
  return {canonical.begin(), canonical.end()};
}

std::string software_below(const fs::path& prefix) {
  std::string stamps;
  for (const char* folder : {"bin", "include", "lib", "lib64", "lib/node_modules", "share/java"}) {
    stamps += stamp_of(prefix / folder);
  }
  for (const fs::path& folder : matching_paths(prefix / "lib*/py*/*-packages")) {
    stamps += stamp_of(folder);
  }
  return stamps;
}

std::string installed_software() {
  std::string stamps = software_below("/usr") + software_below("/usr/local");
  for (const char* record : {"/etc/ld.so.cache", "/etc/alternatives", "/var/lib/dpkg/status",
                             "/var/lib/rpm/rpmdb.sqlite", "/var/lib/pacman/local"}) {
    stamps += stamp_of(record);
  }
  return stamps;
}

bool is_open_to_others(const fs::path& path) {
  for (fs::path above = path; above.has_relative_path();) {
    above = above.parent_path();
    if (!others_may(above, S_IXOTH)) return false;
  }
  return others_may(path, S_IROTH | S_IXOTH);
}

fs::path runner_parent_folder(bool for_other_user) {
  const std::string preferred = environment_variable("TMPDIR").value_or("/tmp");
  for (const char* candidate : {preferred.c_str(), "/tmp", "/var/tmp", "/dev/shm"}) {
    struct statvfs mount{};
    if (::access(candidate, W_OK | X_OK) != 0 || ::statvfs(candidate, &mount) != 0 ||
        (mount.f_flag & ST_NOEXEC) != 0) {
      continue;
    }
    fs::path folder = fs::canonical(candidate);
    if (!for_other_user || is_open_to_others(folder)) return folder;
  }
  throw MachineError("no temporary folder lets programs run; point TMPDIR at one that does");
}

}  // namespace gauntlet::exec

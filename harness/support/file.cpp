#include "support/file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <glob.h>
#include <sys/stat.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <limits>
#include <system_error>

#include "support/content.hpp"
#include "support/empty_folder.hpp"
#include "support/error.hpp"

namespace gauntlet::inline support {
namespace {

void create_parent(const fs::path& path) {
  if (path.has_parent_path()) fs::create_directories(path.parent_path());
}

std::string name_of_descriptor(int descriptor) {
  const int reason = errno;
  std::error_code unknown;
  const fs::path path = fs::read_symlink(fmt::format("/proc/self/fd/{}", descriptor), unknown);
  errno = reason;
  return unknown ? "data" : path.string();
}

void write_named(int descriptor, std::string_view bytes, const std::string& name) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno == EINTR) continue;
    if (written < 0) throw_errno("write " + (name.empty() ? name_of_descriptor(descriptor) : name));
    bytes.remove_prefix(static_cast<std::size_t>(written));
  }
}

}  // namespace

Fd open_file(const fs::path& path, int flags, unsigned mode) {
  Fd file(::open(path.c_str(), flags | O_CLOEXEC, mode));
  if (!file) throw_errno("open " + path.string());
  return file;
}

void write_all(int descriptor, std::string_view bytes) { write_named(descriptor, bytes, ""); }

std::string read_file(const fs::path& path) {
  return read_file_start(path, std::numeric_limits<std::size_t>::max());
}

std::string read_file_start(const fs::path& path, std::size_t limit) {
  FileSource source(path);
  return read_all(source, limit);
}

std::string read_user_file(const fs::path& path, std::size_t limit) {
  if (::access(path.c_str(), R_OK) != 0) {
    throw InputError(path, "cannot be read: " + std::generic_category().message(errno),
                     "Check the path and its permissions.");
  }
  if (fs::is_directory(path)) throw InputError(path, "is a folder", "Name a file instead.");
  std::string bytes = read_file_start(path, limit + 1);
  if (bytes.size() > limit) {
    throw InputError(path, fmt::format("is larger than the limit of {} KiB", limit / 1024),
                     "Check that this is the right file.");
  }
  return bytes;
}

void write_file(const fs::path& path, std::string_view bytes) {
  create_parent(path);
  write_named(open_file(path, O_WRONLY | O_CREAT | O_TRUNC).get(), bytes, path);
}

void write_file_atomically(const fs::path& path, std::string_view bytes) {
  // Renaming over a device, a pipe or a link would replace it instead of writing to it.
  if (fs::exists(path) && !fs::is_regular_file(path)) return write_file(path, bytes);
  const fs::path target = fs::is_symlink(path) ? fs::weakly_canonical(path) : path;

  create_parent(target);
  static std::atomic<unsigned> serial;
  const fs::path partial =
      target.parent_path() / fmt::format(".gauntlet-{}-{}.part", ::getpid(), serial++);
  try {
    const Fd file(::open(partial.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
    if (!file) throw_errno("write " + path.string());
    if (struct stat old{}; ::stat(target.c_str(), &old) == 0) {
      ::fchmod(file.get(), old.st_mode & 0777);
    }
    write_named(file.get(), bytes, path);
    // No fsync is needed: file systems that delay writing flush a file when it is renamed over
    // another.
    if (::rename(partial.c_str(), target.c_str()) != 0) throw_errno("write " + path.string());
  } catch (...) {
    ::unlink(partial.c_str());
    throw;
  }
}

std::vector<fs::path> files_below(const fs::path& folder) {
  std::vector<fs::path> files;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (!entry.is_symlink() && entry.is_regular_file()) {
      files.push_back(entry.path().lexically_relative(folder));
    }
  }
  std::ranges::sort(files);
  return files;
}

std::vector<fs::path> matching_paths(const std::string& pattern) {
  glob_t matches{};
  ::glob(pattern.c_str(), 0, nullptr, &matches);
  std::vector<fs::path> paths(matches.gl_pathv, matches.gl_pathv + matches.gl_pathc);
  ::globfree(&matches);
  return paths;
}

std::string stamp_of(const fs::path& path) {
  struct stat status{};
  if (::stat(path.c_str(), &status) != 0) return "absent;";
  return fmt::format("{} {:o} {}.{};", status.st_size, status.st_mode, status.st_mtim.tv_sec,
                     status.st_mtim.tv_nsec);
}

std::string strict_stamp_of(const fs::path& path) {
  struct stat status{};
  if (::stat(path.c_str(), &status) != 0) return "absent;";
  return fmt::format("{} {} {} {}.{};", status.st_dev, status.st_ino, status.st_size,
                     status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

bool is_within(const fs::path& path, const fs::path& folder) {
  const auto unmatched = std::mismatch(folder.begin(), folder.end(), path.begin(), path.end());
  return unmatched.first == folder.end() || unmatched.first->empty();
}

fs::path common_folder(fs::path folder, const std::set<fs::path>& paths) {
  for (const fs::path& path : paths) {
    while (!is_within(path, folder)) folder = folder.parent_path();
  }
  return folder;
}

TempDir::TempDir(const fs::path& parent) {
  std::string pattern = fs::absolute(parent) / "gauntlet-XXXXXX";
  if (::mkdtemp(pattern.data()) == nullptr) throw_errno("make a folder in " + parent.string());
  path_ = pattern;
}

TempDir::~TempDir() { remove_tree(path_); }

}  // namespace gauntlet::inline support

// Small helpers around system calls. The runner links nothing of the harness, so it has its own.
#pragma once

#include <fcntl.h>

#include <cerrno>
#include <cstring>
#include <ctime>
#include <stdexcept>
#include <string>
#include <string_view>

#include "support/fd.hpp"

namespace gauntlet::exec {

// Passes a system call's result through, or throws "cannot ACTION: reason".
template <typename Result>
Result must(Result result, std::string_view action) {
  if (result >= 0) return result;
  throw std::runtime_error("cannot " + std::string(action) + ": " + std::strerror(errno));
}

inline Fd must_open(const std::string& path, int flags, mode_t mode = 0) {
  return Fd(must(::open(path.c_str(), flags | O_CLOEXEC, mode), "open " + path));
}

// The start of a small file, such as one in /proc; empty if it cannot be read.
inline std::string peek(const std::string& path) {
  const Fd file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  char buffer[4096];
  const ssize_t size = ::read(file.get(), buffer, sizeof buffer);
  return size > 0 ? std::string(buffer, static_cast<std::size_t>(size)) : "";
}

inline double seconds_on(clockid_t clock) {
  timespec time{};
  ::clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

// Whether `path` lies strictly below `folder`. Both are absolute and canonical.
inline bool is_below(std::string_view path, std::string_view folder) {
  return path.size() > folder.size() && path.starts_with(folder) && path[folder.size()] == '/';
}

}  // namespace gauntlet::exec

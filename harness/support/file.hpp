// Reads and writes whole files. A failure is a MachineError unless a comment says otherwise. For a
// path that a user chose, use support/output.hpp instead of the writing functions here.
#pragma once

#include <cstddef>
#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "support/fd.hpp"

namespace gauntlet::inline support {

namespace fs = std::filesystem;

inline constexpr std::size_t kMebibyte = std::size_t{1} << 20;

// `flags` are those of open(2); close-on-exec is added.
Fd open_file(const fs::path& path, int flags, unsigned mode = 0666);
void write_all(int descriptor, std::string_view bytes);

std::string read_file(const fs::path& path);
// Reads at most the first `limit` bytes.
std::string read_file_start(const fs::path& path, std::size_t limit);
// Reads a file that a user named. One that is missing, unreadable or too big is an InputError.
std::string read_user_file(const fs::path& path, std::size_t limit);

// Both writing functions create missing parent folders.
void write_file(const fs::path& path, std::string_view bytes);
// Replaces the file in one step. A reader sees the old content or the new, never a part, even after
// a crash.
void write_file_atomically(const fs::path& path, std::string_view bytes);

// The regular files below a folder, as relative paths in byte order. Links are left out.
std::vector<fs::path> files_below(const fs::path& folder);
// The paths that match a shell pattern, in order.
std::vector<fs::path> matching_paths(const std::string& pattern);

// A text that changes with the size, mode or time of a file, and with the entries of a folder. It
// is the same on machines that were made from one image.
std::string stamp_of(const fs::path& path);
// A text that changes with any write to the file, even if its old bytes and time are put back.
std::string strict_stamp_of(const fs::path& path);

// Whether `path` is `folder` or lies in it. Only the text of the paths is compared.
bool is_within(const fs::path& path, const fs::path& folder);

// The innermost folder that holds `folder` and all the paths.
fs::path common_folder(fs::path folder, const std::set<fs::path>& paths);

// A new private folder. The destructor removes it with everything in it.
class TempDir {
 public:
  explicit TempDir(const fs::path& parent = fs::temp_directory_path());
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;
  ~TempDir();

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

}  // namespace gauntlet::inline support

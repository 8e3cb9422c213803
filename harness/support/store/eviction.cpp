#include "support/store/eviction.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <algorithm>
#include <chrono>
#include <vector>

#include "support/empty_folder.hpp"
#include "support/text.hpp"

namespace gauntlet::inline support {
namespace {

using FileClock = fs::file_time_type::clock;

// A Store holds a lock on this file in its scratch folder. The file's time is when it was opened.
bool is_alive(const fs::path& scratch) {
  const Fd marker(::open((scratch / "alive").c_str(), O_RDWR | O_CLOEXEC));
  return marker && ::flock(marker.get(), LOCK_EX | LOCK_NB) != 0;
}

fs::file_time_type oldest_live_start(const fs::path& cache) {
  fs::file_time_type oldest = fs::file_time_type::max();
  for (const auto& scratch : fs::directory_iterator(cache / "scratch")) {
    std::error_code gone;
    const auto opened = fs::last_write_time(scratch.path() / "alive", gone);
    if (!gone && is_alive(scratch.path())) oldest = std::min(oldest, opened);
  }
  return oldest;
}

std::uint64_t bytes_on_disk(const fs::path& path) {
  struct stat status{};
  if (::lstat(path.c_str(), &status) != 0) return 0;
  auto bytes = static_cast<std::uint64_t>(status.st_blocks) * 512;
  if (S_ISDIR(status.st_mode)) {
    for (const auto& entry : fs::directory_iterator(path)) bytes += bytes_on_disk(entry.path());
  }
  return bytes;
}

// Returns the size that is left.
std::uint64_t evict_past(const fs::path& cache, std::uint64_t capacity) {
  struct Candidate {
    fs::file_time_type used;
    fs::path path;
    std::uint64_t bytes;
  };
  std::vector<Candidate> candidates;
  std::uint64_t total = 0;
  for (const auto& shard : fs::directory_iterator(cache / "objects")) {
    for (const auto& entry : fs::directory_iterator(shard)) {
      candidates.push_back({entry.last_write_time(), entry.path(), bytes_on_disk(entry.path())});
      total += candidates.back().bytes;
    }
  }
  if (total <= capacity) return total;
  std::sort(candidates.begin(), candidates.end(),
            [](const Candidate& left, const Candidate& right) { return left.used < right.used; });

  // Shrinking to well below the capacity means that the cache need not be measured again soon.
  const fs::file_time_type in_use_since = oldest_live_start(cache);
  for (const Candidate& candidate : candidates) {
    if (total <= capacity / 10 * 8) break;
    if (fs::last_write_time(candidate.path) < in_use_since && remove_tree(candidate.path)) {
      total -= candidate.bytes;
    }
  }
  return total;
}

}  // namespace

void trim_cache(const fs::path& cache, std::uint64_t added_bytes, std::uint64_t capacity) {
  // A Store takes this lock while it opens, so that none starts to use entries while they are being
  // removed.
  const fs::path ledger_path = cache / "size";
  const Fd ledger = open_file(ledger_path, O_RDWR | O_CREAT);
  ::flock(ledger.get(), LOCK_EX);
  const auto known = parse_integer(trim(read_file(ledger_path)));
  std::uint64_t size = static_cast<std::uint64_t>(known.value_or(0)) + added_bytes;
  if (!known || size > capacity) size = evict_past(cache, capacity);
  // The number is padded so that it covers the old one. Truncating the file would flush it to disk.
  std::string figure = std::to_string(size);
  figure.resize(20, ' ');
  write_all(ledger.get(), figure);
}

void remove_abandoned_scratch(const fs::path& cache) {
  bool found = false;
  for (const auto& scratch : fs::directory_iterator(cache / "scratch")) {
    std::error_code no_marker;
    const auto opened = fs::last_write_time(scratch.path() / "alive", no_marker);
    // Locks may not be shared between machines, so another machine's folder is removed only when it
    // is old. A folder without its marker is being made or removed right now.
    if (no_marker || is_alive(scratch.path())) continue;
    const bool ours = trim(read_file(scratch.path() / "alive")) == host_name();
    if (ours || FileClock::now() - opened > std::chrono::hours(7 * 24)) {
      found |= remove_tree(scratch.path());
    }
  }
  // The dead process never added its entries to the recorded size, so the size must be measured
  // again.
  if (found) write_file(cache / "size", "");
}

std::string host_name() {
  char name[256] = {};
  ::gethostname(name, sizeof name - 1);
  return name;
}

}  // namespace gauntlet::inline support

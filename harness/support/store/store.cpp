#include "support/store/store.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <ctime>

#include <algorithm>
#include <chrono>
#include <vector>
#include "support/empty_folder.hpp"
#include "support/error.hpp"
#include "support/hash.hpp"
#include "support/installation.hpp"
#include "support/text.hpp"

namespace gauntlet::inline support {
namespace {

using FileClock = fs::file_time_type::clock;

// The name of this machine. A Store writes it into the file "alive" in its scratch folder.
std::string host_name() {
  char name[256] = {};
  ::gethostname(name, sizeof name - 1);
  return name;
}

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
  std::ranges::sort(candidates, [](const Candidate& left, const Candidate& right) {
    return left.used < right.used;
  });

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

// Records that `added_bytes` were stored. If the cache may now be too big, this measures it and
// removes the least recently used entries. It keeps those that a running Store may be using.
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

// Removes the scratch folders of Stores whose processes have died.
void remove_abandoned_scratch(const fs::path& cache) {
  bool found = false;
  for (const auto& scratch : fs::directory_iterator(cache / "scratch")) {
    // A Store that closes removes its marker before it gives up the lock. So the lock is tried
    // first, and a marker that is there afterwards will stay.
    if (is_alive(scratch.path())) continue;
    std::error_code no_marker;
    const auto opened = fs::last_write_time(scratch.path() / "alive", no_marker);
    // Locks may not be shared between machines, so another machine's folder is removed only when it
    // is old. A folder without its marker is being made or removed right now.
    if (no_marker) continue;
    const bool ours = trim(read_file(scratch.path() / "alive")) == host_name();
    if (ours || FileClock::now() - opened > std::chrono::hours(7 * 24)) {
      found |= remove_tree(scratch.path());
    }
  }
  // The dead process never added its entries to the recorded size, so the size must be measured
  // again.
  if (found) write_file(cache / "size", "");
}

constexpr std::size_t kHashLength = 64;
constexpr std::uint64_t kBlockBytes = 4096;

// The folder's name is the layout's version. It is private, because it holds answers.
fs::path make_cache_folder(const fs::path& root) {
  const fs::path folder = fs::absolute(root) / "v1";
  std::error_code error;
  if (fs::create_directories(folder, error)) fs::permissions(folder, fs::perms::owner_all, error);
  if (!error) fs::create_directory(folder / "scratch", error);
  if (!error) fs::create_directory(folder / "objects", error);
  if (error) {
    throw MachineError(fmt::format(
        "cannot make the cache in {}: {}\nPoint GAUNTLET_CACHE_DIR at a folder that you can write.",
        root.string(), error.message()));
  }
  return folder.lexically_normal();
}

bool mark_used(const fs::path& path) {
  return ::utimensat(AT_FDCWD, path.c_str(), nullptr, 0) == 0;
}

}  // namespace

fs::path Store::default_folder() {
  if (const auto chosen = environment_variable("GAUNTLET_CACHE_DIR")) return *chosen;
  if (const auto caches = environment_variable("XDG_CACHE_HOME")) return *caches + "/gauntlet";
  if (const auto home = environment_variable("HOME")) return *home + "/.cache/gauntlet";
  return fs::temp_directory_path() / fmt::format("gauntlet-cache-{}", ::geteuid());
}

std::uint64_t Store::default_capacity() {
  const auto mebibytes = parse_integer(environment_variable("GAUNTLET_CACHE_MIB").value_or("4096"));
  if (!mebibytes || *mebibytes < 0 || *mebibytes > std::int64_t{1} << 40) {
    throw InputError("GAUNTLET_CACHE_MIB", "is not a whole number",
                     "Give the cache's size in MiB.");
  }
  return static_cast<std::uint64_t>(*mebibytes) * kMebibyte;
}

Store::Store(const fs::path& folder, std::uint64_t capacity)
    : folder_(make_cache_folder(folder)), capacity_(capacity), scratch_(folder_ / "scratch") {
  const Fd ledger = open_file(folder_ / "size", O_RDWR | O_CREAT);
  ::flock(ledger.get(), LOCK_EX);
  remove_abandoned_scratch(folder_);
  alive_ = open_file(scratch() / "alive", O_RDWR | O_CREAT);
  ::flock(alive_.get(), LOCK_EX);
  write_all(alive_.get(), host_name());
}

Store::~Store() {
  ::unlink((scratch() / "alive").c_str());
  try {
    if (added_bytes_ > 0) trim_cache(folder_, added_bytes_, capacity_);
  } catch (const std::exception&) {
    // The next command that stores something measures the cache afresh.
    std::error_code ignored;
    fs::resize_file(folder_ / "size", 0, ignored);
  }
}

fs::path Store::path_of(const std::string& key) const {
  const std::string name = sha256(key);
  return folder_ / "objects" / name.substr(0, 1) / name.substr(1, 39);
}

std::optional<StoreEntry> Store::find(const std::string& key) {
  {
    const std::lock_guard lock(mutex_);
    if (const auto known = checked_.find(key); known != checked_.end()) return known->second;
  }
  const fs::path path = path_of(key);
  if (!mark_used(path)) return std::nullopt;
  StoreEntry entry{.folder = path / "files"};
  bool whole = false;
  try {
    const std::vector<std::string> lines = split(read_file(path / "hashes"), '\0');
    whole = lines.back() == "end";
    for (std::size_t i = 0; whole && i + 1 < lines.size(); ++i) {
      const std::string name = lines[i].substr(kHashLength);
      whole =
          lines[i].starts_with(entry.hashes[name] = hash(Content::of_file(entry.folder / name)));
    }
  } catch (const std::exception&) {
    whole = false;
  }
  if (!whole) {
    remove_tree(path);
    return std::nullopt;
  }
  const std::lock_guard lock(mutex_);
  return checked_[key] = entry;
}

StoreEntry Store::obtain(const std::string& key, const std::function<void(const fs::path&)>& fill) {
  return find_or_insert(key, [&](const fs::path& folder) {
    fill(folder);
    return true;
  });
}

StoreEntry Store::obtain_build(const std::string& key,
                               const std::function<bool(const fs::path&)>& make) {
  const std::string record = "edition of " + key;
  if (!edition_.empty()) write(record, edition_);
  return find_or_insert(key + (edition_.empty() ? read(record).value_or("") : edition_), make);
}

void Store::renew_builds() { edition_ = random_token(); }

StoreEntry Store::find_or_insert(const std::string& key,
                                 const std::function<bool(const fs::path&)>& make) {
  {
    std::unique_lock lock(mutex_);
    released_.wait(lock, [&] { return !claimed_.contains(key); });
    claimed_.insert(key);
  }
  const std::shared_ptr<void> claim(this, [&](void* /*store*/) {
    const std::lock_guard lock(mutex_);
    claimed_.erase(key);
    released_.notify_all();
  });
  if (auto entry = find(key)) return *entry;
  return insert(key, make);
}

StoreEntry Store::insert(const std::string& key, const std::function<bool(const fs::path&)>& make) {
  const TempDir draft(scratch());
  const fs::path files = draft.path() / "files";
  fs::create_directory(files);
  const bool lasts = make(files);

  const fs::path path = lasts ? path_of(key) : scratch() / sha256(key);
  StoreEntry entry{.folder = path / "files"};
  std::string hashes;
  std::uint64_t bytes = 3 * kBlockBytes;
  for (const fs::path& name : files_below(files)) {
    FileSource source(files / name);
    hashes += (entry.hashes[name] = sha256(source)) + name.string() + '\0';
    bytes += fs::file_size(files / name) + kBlockBytes;
  }
  write_file(draft.path() / "hashes", hashes + "end");
  fs::create_directories(path.parent_path());
  if (::rename(draft.path().c_str(), path.c_str()) != 0) {
    // Another process was first. Its entry may be in use, so it is the one that stays.
    if (auto theirs = find(key)) return *theirs;
    fs::rename(draft.path(), path);
  }
  if (lasts) added_bytes_ += bytes;
  const std::lock_guard lock(mutex_);
  return checked_[key] = entry;
}

std::optional<std::string> Store::read(const std::string& key) {
  const fs::path path = path_of(key);
  if (!mark_used(path)) return std::nullopt;
  const std::string stored = read_file(path);
  if (stored.size() < kHashLength) return std::nullopt;
  std::string bytes = stored.substr(kHashLength);
  if (!stored.starts_with(sha256(bytes))) return std::nullopt;
  return bytes;
}

void Store::write(const std::string& key, std::string_view bytes) {
  // The checksum makes flushing unnecessary: a record that a crash damaged is treated as absent.
  const fs::path path = path_of(key);
  const fs::path draft = scratch() / fmt::format("record-{}", ::gettid());
  write_file(draft, sha256(bytes).append(bytes));
  fs::create_directories(path.parent_path());
  fs::rename(draft, path);
  added_bytes_ += bytes.size() + kBlockBytes;
}

std::string Store::hash(const Content& content) {
  if (content.file.empty()) return sha256(content.text);
  struct stat status{};
  // A file changed in the last seconds could change again without its time changing.
  const bool rememberable = ::stat(content.file.c_str(), &status) == 0 &&
                            status.st_size >= static_cast<off_t>(4 * kMebibyte) &&
                            std::time(nullptr) - status.st_ctim.tv_sec > 2;
  if (!rememberable) return sha256(*content.open());
  const std::string key = "hash of " + content.file.string() + " " + strict_stamp_of(content.file);
  if (auto known = read(key)) return *known;
  std::string digest = sha256(*content.open());
  write(key, digest);
  return digest;
}

}  // namespace gauntlet::inline support

// A cache whose entries are named by hashes of whatever determines them.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "support/content.hpp"
#include "support/file.hpp"
#include "support/hash.hpp"

namespace gauntlet::inline support {

// A folder in the cache. It stays whole and unchanged for as long as the Store lives.
struct StoreEntry {
  fs::path folder;
  std::map<std::string, std::string> hashes;  // of each file, by its relative path
};

// Adds the names and hashes of the entry's files.
inline Key& add_files(Key& key, const StoreEntry& entry) {
  for (const auto& [name, hash] : entry.hashes) key.add(name).add(hash);
  return key;
}

// The cache on disk. Threads and processes may share it. An entry appears atomically, and is
// checked against its hashes when it is found, so a damaged entry is made again.
class Store {
 public:
  // The folder is GAUNTLET_CACHE_DIR if that is set, and otherwise lies under XDG_CACHE_HOME or
  // ~/.cache.
  static fs::path default_folder();
  // The capacity is GAUNTLET_CACHE_MIB if that is set, and otherwise 4 GiB.
  static std::uint64_t default_capacity();

  explicit Store(const fs::path& folder = default_folder(),
                 std::uint64_t capacity = default_capacity());
  // Removes the least recently used entries past the capacity, but none that a live Store used.
  ~Store();

  const fs::path& folder() const { return folder_; }
  // A private folder that goes away with this Store, or with the next one after a crash.
  const fs::path& scratch() const { return scratch_.path(); }

  std::optional<StoreEntry> find(const std::string& key);
  // Finds the entry, or has `fill` write it into an empty folder. Threads that want the same key
  // wait for one of them. If `fill` throws, nothing is stored.
  StoreEntry obtain(const std::string& key, const std::function<void(const fs::path&)>& fill);

  // Like `obtain`, for a build. That depends on the machine in more ways than a key can name. So if
  // `make` returns false, for a failure that may pass, the entry lasts only as long as this Store.
  StoreEntry obtain_build(const std::string& key, const std::function<bool(const fs::path&)>& make);
  // Has each build made again, once, and later Stores use the new one. Call it before any thread
  // uses this Store. The old entries stay, because another process may be using them.
  void renew_builds();
  // Names the builds that this Store has renewed. It is empty if it renews none.
  const std::string& edition() const { return edition_; }

  // Records are small values. Unlike entries, they may be replaced.
  std::optional<std::string> read(const std::string& key);
  void write(const std::string& key, std::string_view bytes);

  // Returns the SHA-256 of a file. The hash of a large file is remembered until its inode changes.
  std::string hash(const Content& content);

 private:
  fs::path path_of(const std::string& key) const;
  StoreEntry find_or_insert(const std::string& key,
                            const std::function<bool(const fs::path&)>& make);
  StoreEntry insert(const std::string& key, const std::function<bool(const fs::path&)>& make);

  fs::path folder_;
  std::uint64_t capacity_;
  std::string edition_;
  TempDir scratch_;
  Fd alive_;  // locked, to tell other processes that the scratch folder is in use
  std::atomic<std::uint64_t> added_bytes_ = 0;

  std::mutex mutex_;
  std::condition_variable released_;
  std::set<std::string> claimed_;
  std::map<std::string, StoreEntry> checked_;
};

}  // namespace gauntlet::inline support

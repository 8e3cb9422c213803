#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "support/file.hpp"

namespace gauntlet::explain {

// A cache in memory, for texts that are costly to make. It is safe to share between threads. The
// oldest texts make room for new ones.
class Memo {
 public:
  std::optional<std::string> find(const std::string& key) {
    const std::scoped_lock lock(mutex_);
    const auto found = texts_.find(key);
    return found == texts_.end() ? std::nullopt : std::optional(found->second);
  }

  void keep(const std::string& key, const std::string& text) {
    const std::scoped_lock lock(mutex_);
    const auto [entry, added] = texts_.emplace(key, text);
    if (!added) return;
    by_age_.push_back(entry);
    bytes_ += size_of(entry);
    for (; bytes_ > kCapacity; by_age_.pop_front()) {
      bytes_ -= size_of(by_age_.front());
      texts_.erase(by_age_.front());
    }
  }

  template <typename Make>
  std::string obtain(const std::string& key, const Make& make) {
    if (auto known = find(key)) return *known;
    std::string text = make();
    keep(key, text);
    return text;
  }

 private:
  using Entry = std::map<std::string, std::string>::iterator;

  static constexpr std::size_t kCapacity = 16 * kMebibyte;
  static constexpr std::size_t kEntryOverhead = 128;

  static std::size_t size_of(Entry entry) {
    return entry->first.size() + entry->second.size() + kEntryOverhead;
  }

  std::mutex mutex_;
  std::map<std::string, std::string> texts_;
  std::deque<Entry> by_age_;
  std::size_t bytes_ = 0;
};

}  // namespace gauntlet::explain

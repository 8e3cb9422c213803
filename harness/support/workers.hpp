// Runs the steps of a loop on several threads.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <functional>
#include <list>
#include <mutex>
#include <thread>
#include <vector>

#include "support/progress.hpp"

namespace gauntlet::inline support {

// The cores that this process may use, within its container's CPU quota.
unsigned available_cores();

// Runs loops on `jobs` threads, the caller's among them.
class Workers {
 public:
  explicit Workers(unsigned jobs);
  ~Workers();

  unsigned jobs() const { return jobs_; }

  // Calls `body` with 0 to `count` - 1, starting them in order. A body may itself call for_each:
  // threads with nothing else to do help it. Once a body throws no more are started, and the
  // exception of the lowest index is rethrown. The processor time of all bodies counts as the
  // caller's.
  void for_each(std::size_t count, const std::function<void(std::size_t)>& body);
  // The same, and tells `progress` each time that a body has ended.
  void for_each(std::size_t count, std::string_view activity, const Progress& progress,
                const std::function<void(std::size_t)>& body);

 private:
  struct Loop;

  void help();
  void run_next(Loop& loop, std::unique_lock<std::mutex>& lock);
  bool run_any_inside(const Loop* outer, std::unique_lock<std::mutex>& lock);

  unsigned jobs_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::list<Loop*> loops_;
  std::vector<std::thread> threads_;
  bool stopping_ = false;
};

}  // namespace gauntlet::inline support

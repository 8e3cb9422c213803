#include "support/workers.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <exception>

#include "support/cpu_time.hpp"
#include "support/file.hpp"
#include "support/interrupt.hpp"
#include "support/text.hpp"

namespace gauntlet::inline support {

unsigned available_cores() {
  cpu_set_t allowed;
  double cores = ::sched_getaffinity(0, sizeof allowed, &allowed) == 0
                     ? CPU_COUNT(&allowed)
                     : static_cast<int>(std::thread::hardware_concurrency());
  const fs::path quota_file = "/sys/fs/cgroup/cpu.max";
  if (::access(quota_file.c_str(), R_OK) == 0) {
    const auto words = split_words(read_file(quota_file));
    const auto quota = parse_number(words.empty() ? "" : words.front());
    const auto period = parse_number(words.empty() ? "" : words.back());
    if (quota && period) cores = std::min(cores, std::ceil(*quota / *period));
  }
  return static_cast<unsigned>(std::max(cores, 1.0));
}

struct Workers::Loop {
  const std::function<void(std::size_t)>& body;
  std::size_t count;
  const Loop* parent;
  std::size_t next = 0;
  std::size_t running = 0;
  std::exception_ptr error;
  std::size_t error_index = 0;
  double cpu_seconds = 0;  // of the bodies that have ended

  // The loop whose body this thread is in.
  static inline thread_local const Loop* current = nullptr;

  bool has_work() const { return next < count && !error; }
  bool is_inside(const Loop* outer) const {
    return outer == nullptr || this == outer || (parent != nullptr && parent->is_inside(outer));
  }
};

Workers::Workers(unsigned jobs) : jobs_(std::max(jobs, 1U)) {}

Workers::~Workers() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  changed_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void Workers::for_each(std::size_t count, std::string_view activity, const Progress& progress,
                       const std::function<void(std::size_t)>& body) {
  std::atomic<std::size_t> done = 0;
  for_each(count, [&](std::size_t i) {
    body(i);
    progress(activity, ++done, count);
  });
}

void Workers::for_each(std::size_t count, const std::function<void(std::size_t)>& body) {
  Loop loop{.body = body, .count = count, .parent = Loop::current};
  std::unique_lock lock(mutex_);
  while (count > 1 && threads_.size() + 1 < jobs_) threads_.emplace_back([this] { help(); });
  loops_.push_back(&loop);
  changed_.notify_all();
  // A waiting thread helps only with work from inside its own loop. Other work might wait for a
  // lock that this thread holds.
  while (loop.has_work() || loop.running > 0) {
    if (!run_any_inside(&loop, lock)) changed_.wait(lock);
  }
  loops_.remove(&loop);
  charge_cpu_seconds(loop.cpu_seconds);
  if (loop.error) std::rethrow_exception(loop.error);
}

void Workers::help() {
  std::unique_lock lock(mutex_);
  while (!stopping_) {
    if (!run_any_inside(nullptr, lock)) changed_.wait(lock);
  }
}

bool Workers::run_any_inside(const Loop* outer, std::unique_lock<std::mutex>& lock) {
  const auto found = std::ranges::find_if(
      loops_, [&](const Loop* loop) { return loop->has_work() && loop->is_inside(outer); });
  if (found == loops_.end()) return false;
  run_next(**found, lock);
  return true;
}

void Workers::run_next(Loop& loop, std::unique_lock<std::mutex>& lock) {
  const std::size_t index = loop.next++;
  ++loop.running;
  lock.unlock();
  const Loop* const outer = std::exchange(Loop::current, &loop);
  std::exception_ptr error;
  const double used_before = cpu_seconds_used();
  try {
    check_interrupt();
    loop.body(index);
  } catch (...) {
    error = std::current_exception();
  }
  Loop::current = outer;
  // The time is charged to the thread that began the loop, whichever did the work.
  const double used = cpu_seconds_used() - used_before;
  charge_cpu_seconds(-used);
  lock.lock();
  loop.cpu_seconds += used;
  if (error && (!loop.error || index < loop.error_index)) {
    loop.error = error;
    loop.error_index = index;
  }
  if (--loop.running == 0 && !loop.has_work()) changed_.notify_all();
}

}  // namespace gauntlet::inline support

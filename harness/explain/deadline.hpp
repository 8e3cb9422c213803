// The limits on how long a search may go on.
//
// An explanation counts the processor time of its thread and of the programs that it runs, so that
// a busy machine gives the same explanation as an idle one.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <thread>

namespace gauntlet::explain {

enum class Clock : std::uint8_t { processor, wall };

// A point in time after which a search should stop. Only the thread that made it can count its
// processor time, so for other threads it goes by the wall clock.
class Deadline {
 public:
  explicit Deadline(double seconds, Clock clock = Clock::processor);

  bool passed() const;

 private:
  double seconds_;
  Clock clock_;
  double used_at_start_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::thread::id thread_ = std::this_thread::get_id();
};

// While it lives, all of this thread's deadlines pass once this much processor time is used.
class Budget {
 public:
  explicit Budget(double seconds);
  Budget(const Budget&) = delete;
  Budget& operator=(const Budget&) = delete;
  ~Budget();

 private:
  double outer_end_;
};

// The work that is done while it lives serves all students, and so counts against no deadline.
class SharedWork {
 public:
  // If there is an `allowance` of seconds, the work is taken from it, and counts once it is spent.
  explicit SharedWork(std::atomic<double>* allowance = nullptr);
  SharedWork(const SharedWork&) = delete;
  SharedWork& operator=(const SharedWork&) = delete;
  ~SharedWork();

 private:
  std::atomic<double>* allowance_;
  double used_at_start_;
};

}  // namespace gauntlet::explain

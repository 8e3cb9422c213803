#include "exec/sandbox/turns.hpp"

namespace gauntlet::exec {

std::shared_ptr<void> Turns::shared() { return take(false); }

std::shared_ptr<void> Turns::exclusive() { return take(true); }

std::shared_ptr<void> Turns::take(bool alone) {
  const std::thread::id thread = std::this_thread::get_id();
  std::unique_lock lock(mutex_);
  if (alone) ++wanting_solitude_;
  changed_.wait(lock, [&] {
    return held_.contains(thread) || (alone ? held_.empty() : wanting_solitude_ == 0);
  });
  ++held_[thread];
  return {this, [thread, alone](Turns* turns) {
            const std::lock_guard release(turns->mutex_);
            if (alone) --turns->wanting_solitude_;
            if (--turns->held_[thread] == 0) turns->held_.erase(thread);
            turns->changed_.notify_all();
          }};
}

}  // namespace gauntlet::exec

#pragma once

#include <condition_variable>
#include <map>
#include <memory>
#include <mutex>
#include <thread>

namespace gauntlet::exec {

// Lets many threads run programs at once, or one alone. A thread that has a turn always gets
// another, so two programs that talk to each other cannot be split by a waiting third.
class Turns {
 public:
  // A turn lasts as long as the returned value, which must stay on its thread.
  std::shared_ptr<void> shared();
  std::shared_ptr<void> exclusive();

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::map<std::thread::id, int> held_;
  int wanting_solitude_ = 0;  // threads that run alone, or wait to

  std::shared_ptr<void> take(bool alone);
};

}  // namespace gauntlet::exec

// Scores a submission while its cases are still running, for callers that may be cut short.
#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <mutex>
#include <vector>

#include "judge/cases/suite.hpp"
#include "model/result.hpp"

namespace gauntlet::judge {

// Safe to share between threads.
class InterimResults {
 public:
  InterimResults(const Suite& suite, std::function<void(const Result&)> tell);

  // Call once for each case, run or skipped. Tells the result when a group ends, and in between at
  // most once a second.
  void note(std::size_t group, std::size_t index, CaseResult result);

 private:
  Result scored() const;

  const Suite& suite_;
  std::function<void(const Result&)> tell_;
  std::mutex mutex_;
  std::vector<std::vector<CaseResult>> cases_;
  std::vector<std::size_t> noted_;
  std::chrono::steady_clock::time_point told_at_ = std::chrono::steady_clock::now();
};

}  // namespace gauntlet::judge

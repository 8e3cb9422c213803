#include "explain/deadline.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "support/cpu_time.hpp"

namespace gauntlet::explain {
namespace {

thread_local double end_of_budget = std::numeric_limits<double>::infinity();

}  // namespace

Deadline::Deadline(double seconds, Clock clock)
    : seconds_(seconds), clock_(clock), used_at_start_(cpu_seconds_used()) {}

bool Deadline::passed() const {
  if (clock_ == Clock::processor && thread_ == std::this_thread::get_id()) {
    return cpu_seconds_used() >= std::min(used_at_start_ + seconds_, end_of_budget);
  }
  return std::chrono::steady_clock::now() - start_ >= std::chrono::duration<double>(seconds_);
}

Budget::Budget(double seconds)
    : outer_end_(
          std::exchange(end_of_budget, std::min(end_of_budget, cpu_seconds_used() + seconds))) {}

Budget::~Budget() { end_of_budget = outer_end_; }

SharedWork::SharedWork(std::atomic<double>* allowance)
    : allowance_(allowance), used_at_start_(cpu_seconds_used()) {}

SharedWork::~SharedWork() {
  const double spent = cpu_seconds_used() - used_at_start_;
  if (allowance_ == nullptr || allowance_->fetch_sub(spent) > 0) charge_cpu_seconds(-spent);
}

}  // namespace gauntlet::explain

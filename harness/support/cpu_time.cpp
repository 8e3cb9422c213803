#include "support/cpu_time.hpp"

#include <ctime>

namespace gauntlet::inline support {
namespace {

thread_local double charged_seconds = 0;

}  // namespace

double cpu_seconds_used() {
  timespec own{};
  ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &own);
  return charged_seconds + static_cast<double>(own.tv_sec) +
         1e-9 * static_cast<double>(own.tv_nsec);
}

void charge_cpu_seconds(double seconds) { charged_seconds += seconds; }

}  // namespace gauntlet::inline support

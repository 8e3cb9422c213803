#include "support/interrupt.hpp"

#include <sys/eventfd.h>

#include <atomic>
#include <csignal>

#include "support/error.hpp"

namespace gauntlet::inline support {
namespace {

std::atomic<int> caught_signal = 0;
std::atomic<int> wake_descriptor = -1;

void on_interrupt(int signal) {
  caught_signal = signal;
  ::eventfd_write(wake_descriptor, 1);
}

}  // namespace

void catch_interrupts() {
  wake_descriptor = ::eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
  struct sigaction action{};
  action.sa_handler = on_interrupt;
  action.sa_flags = static_cast<int>(SA_RESETHAND);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction before{};
    ::sigaction(signal, nullptr, &before);
    // SIGHUP stays ignored if the caller ignores it, so that nohup works.
    if (signal != SIGHUP || before.sa_handler != SIG_IGN) ::sigaction(signal, &action, nullptr);
  }
}

int interrupting_signal() { return caught_signal; }

void check_interrupt() {
  if (caught_signal != 0) throw Interrupted{};
}

int interrupt_descriptor() { return wake_descriptor; }

}  // namespace gauntlet::inline support

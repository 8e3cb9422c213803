// Turns Ctrl-C into an exception, so that destructors end processes and remove files.
#pragma once

namespace gauntlet::inline support {

// Catches SIGINT, SIGTERM and SIGHUP from now on. A second signal ends the process at once.
void catch_interrupts();
// The signal that was caught, or 0.
int interrupting_signal();
// Throws Interrupted if a signal was caught.
void check_interrupt();
// A descriptor for poll(2) that becomes readable when a signal is caught. It is -1 before
// catch_interrupts() is called.
int interrupt_descriptor();

}  // namespace gauntlet::inline support

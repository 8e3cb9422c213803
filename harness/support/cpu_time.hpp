// The processor time that a thread has used, together with the programs that it ran. Unlike the
// clock, it does not depend on what else the machine is doing. A run that mostly sleeps counts
// with its wall time.
#pragma once

namespace gauntlet::inline support {

// Seconds since this thread began.
double cpu_seconds_used();
// Counts work that was done elsewhere on behalf of this thread.
void charge_cpu_seconds(double seconds);

}  // namespace gauntlet::inline support

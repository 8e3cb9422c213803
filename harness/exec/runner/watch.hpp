// The main loop of a runner.
// Serves requests: starts each program, holds it to its limits, and reports how it ended.
#pragma once

#include "exec/runner/cell.hpp"

namespace gauntlet::exec {

// Returns when the judge has gone. SIGCHLD must be blocked.
void serve_requests(const Cell& cell, int socket);

}  // namespace gauntlet::exec

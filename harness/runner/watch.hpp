// Serves requests: starts each program, holds it to its limits, and reports how it ended.
#pragma once

#include "runner/cell.hpp"

namespace gauntlet {

// Returns when the judge has gone. SIGCHLD must be blocked.
void serve_requests(const Cell& cell, int socket);

}  // namespace gauntlet

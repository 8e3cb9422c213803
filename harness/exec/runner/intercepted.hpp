// Answers the system calls that the filter hands to the runner.
#pragma once

#include <cstdint>

#include "exec/runner/cell.hpp"

namespace gauntlet::exec {

// Answers one call. Returns how many bytes of memory it was refused, or 0.
std::uint64_t serve_intercepted_call(const Cell& cell);

}  // namespace gauntlet::exec

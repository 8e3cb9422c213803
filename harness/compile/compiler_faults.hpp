// Tells a compiler that the machine stopped from one that rejected the source.
#pragma once

#include <string_view>

#include "exec/command.hpp"

namespace gauntlet::compile {

// Call this for a compiler that failed, with all that it printed. It throws a MachineError if the
// source may not be the cause.
void check_failed_compiler(const exec::RunFacts& facts, const exec::RunLimits& limits,
                           std::string_view output, exec::Tier tier);

}  // namespace gauntlet::compile

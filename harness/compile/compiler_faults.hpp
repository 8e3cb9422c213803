// Tells a compiler that the machine stopped from one that rejected the source.
#pragma once

#include <string_view>

#include "exec/command.hpp"
#include "source/sources.hpp"

namespace gauntlet::compile {

// Call this for a compiler that failed, with all that it printed. It throws a MachineError if the
// source may not be the cause.
void check_failed_compiler(const exec::RunFacts& facts, const exec::RunLimits& limits,
                           std::string_view output, exec::Tier tier);

// Whether every error lies in these sources, and none is about something that the machine lacks.
// Only such a failure is worth keeping.
bool blames_only(const source::Sources& sources, std::string_view output);

}  // namespace gauntlet::compile

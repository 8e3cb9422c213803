// The generator kit: the headers that Gauntlet offers to teachers' programs.
#pragma once

#include "source/sources.hpp"

namespace gauntlet::source {

// The generator kit's headers, named as they are included: "gauntlet/random.hpp".
const Sources& generator_kit();

// Whether a source includes the kit. Such a program has to be built again when the kit changes.
inline bool uses_kit(const Sources& sources) { return sources.mentions("gauntlet/"); }

// Identifies a teacher's program without compiling it.
std::string trusted_program_hash(const fs::path& path, const Sources& sources);

}  // namespace gauntlet::source

#pragma once

#include "source/sources.hpp"

namespace gauntlet::source {

// The generator kit's headers, named as they are included: "gauntlet/random.hpp".
const Sources& generator_kit();

// Whether a source includes the kit, so that a new kit must make the program new.
bool uses_kit(const Sources& sources);

// Identifies a teacher's program without compiling it.
std::string trusted_program_hash(const fs::path& path);

}  // namespace gauntlet::source

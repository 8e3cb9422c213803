// How strongly the name of a file claims a problem.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "grading/matching.hpp"

namespace gauntlet::grading {

// From the weakest: rooks/main.c, lab3_rooks_final.c, a pattern of the teacher's, Rooks.c.
enum class Naming : std::uint8_t { none, folder, part, pattern, whole };

// One for each target. Of two names within one another, as in rooks-hard.c, only the longer is
// claimed. A file that is named for two problems otherwise claims neither. Patterns always hold.
std::vector<Naming> claims_of(const std::string& file, const std::vector<Target>& targets);

}  // namespace gauntlet::grading

// How strongly the name of a file claims a problem.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "course/matching.hpp"

namespace gauntlet {

// From the weakest: rooks/main.c, lab3_rooks_final.c, a pattern of the teacher's, Rooks.c.
enum class Naming : std::uint8_t { none, folder, part, pattern, whole };

// One for each target. A name that fits several claims only the longest, so that rooks-hard.c is
// not taken for rooks, and none if they tie. Patterns always hold.
std::vector<Naming> claims_of(const std::string& file, const std::vector<Target>& targets);

}  // namespace gauntlet

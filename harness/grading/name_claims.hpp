// How strongly the name of a file claims a problem.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "grading/match_rules.hpp"

namespace gauntlet::grading {

// How a name points to a problem. Examples, from the weakest to the strongest:
// rooks/main.c, lab3_rooks_final.c, a pattern of the teacher's, Rooks.c.
enum class Naming : std::uint8_t { none, folder, part, pattern, whole };

// The file's claim on each target. If one problem's name is part of another's, as in rooks-hard.c,
// only the longer is claimed. A file that is named for two problems in any other way claims
// neither. A pattern of the teacher's always counts.
std::vector<Naming> claims_of(const std::string& file, const MatchRules& rules);

}  // namespace gauntlet::grading

// Adds a case to a teacher's gauntlet.yaml.
#pragma once

#include <string>
#include <string_view>

#include "model/problem.hpp"

namespace gauntlet::formats {

// Writes `input` to cases/GROUP/NAME.in in a teacher's problem, and appends that case to the group
// in gauntlet.yaml, keeping comments and layout. A name that is taken gets -2, -3, … added. Returns
// the new file. gauntlet.lock is left to the caller.
//
// An InputError leaves everything as it was: the problem is bundled or has no gauntlet.yaml, the
// group is unknown, or the result would not load.
fs::path add_case(const Problem& problem, const std::string& group, const std::string& name,
                  std::string_view input);

}  // namespace gauntlet::formats

// The result.json that Classroom 50 reads.
#pragma once

#include <map>
#include <string>

#include "model/result.hpp"

namespace gauntlet::course_ci {

// The keys that say whose submission this is, from the variables that Classroom 50's runner sets.
// Missing variables are an InputError.
std::map<std::string, std::string> classroom50_identity();

// A test for each group. Classroom 50 takes whole numbers only, so points are rounded; where that
// would blur a total below 100, it is first scaled to 100. Every result must have a score.
std::string to_classroom50(const Report& report,
                           const std::map<std::string, std::string>& identity);

}  // namespace gauntlet::course_ci

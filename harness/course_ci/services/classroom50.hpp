// Classroom 50, which runs on GitHub Actions and reads its grade from result.json.
#pragma once

#include <map>
#include <string>

#include "model/result.hpp"

namespace gauntlet::course_ci {

// Makes result.json, with a test for each group. Classroom 50 takes whole numbers only, so points
// are rounded. If the total is below 100 and some groups have fractions, it is first scaled to 100.
// Every result must have a score. `identity` holds the keys that say whose submission this is.
std::string to_classroom50(const Report& report,
                           const std::map<std::string, std::string>& identity);

}  // namespace gauntlet::course_ci

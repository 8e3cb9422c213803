// Reports to and from the format "gauntlet/1".
#pragma once

#include <string>

#include "model/result.hpp"

namespace gauntlet {

std::string to_yaml(const Report& report);
Report load_report(const fs::path& file);

}  // namespace gauntlet

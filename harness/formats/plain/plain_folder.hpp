// A folder of cases without any settings.
#pragma once

#include "model/problem.hpp"

namespace gauntlet::formats {

// Inputs and answers with no settings. Each folder of cases is a group, and all cases weigh the
// same. Without any, the problem has no groups. `others` gets what lies beside the cases.
Problem load_plain_folder(const fs::path& folder, std::vector<fs::path>* others = nullptr);

}  // namespace gauntlet::formats

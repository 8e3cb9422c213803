// A folder of cases without any settings.
#pragma once

#include <vector>

#include "formats/format.hpp"

namespace gauntlet::formats {

// Inputs and answers with no settings. Each folder of cases is a group, and all cases weigh the
// same. Without any, the problem has no groups. Other files are refused or warned of, but
// for those in `used`, which the caller reads.
Problem load_plain_folder(const Location& at, const std::vector<fs::path>& used = {});

}  // namespace gauntlet::formats

// Hydro's older settings, config.ini, which come from Vijos. The first line is the number of cases.
// Each case then has a line: INPUT|OUTPUT|SECONDS|POINTS, and perhaps |KIB.
#pragma once

#include "support/yaml/setting.hpp"

namespace gauntlet::formats {

// Empty if the folder has none. Other tools have a config.ini too, which starts in another way.
fs::path find_hydro_ini(const fs::path& folder);

// The same settings as a config.yaml would give them, with a subtask for each case.
Setting load_hydro_ini(const fs::path& file);

}  // namespace gauntlet::formats

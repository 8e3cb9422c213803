#include "judge/unit/frameworks.hpp"

namespace gauntlet::judge {

std::vector<FrameworkRow> c_frameworks() { return {}; }

}  // namespace gauntlet::judge

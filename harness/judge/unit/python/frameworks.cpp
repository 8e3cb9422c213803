#include "judge/unit/frameworks.hpp"

namespace gauntlet::judge {

std::vector<FrameworkRow> python_frameworks() { return {}; }

}  // namespace gauntlet::judge

#include "judge/unit/frameworks.hpp"

namespace gauntlet::judge {

std::vector<FrameworkRow> java_frameworks() { return {}; }

}  // namespace gauntlet::judge

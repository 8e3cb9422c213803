#include "repair/repair.hpp"

namespace gauntlet::repair {

Finding find_fix(compile::Resources& /*resources*/, const Task& /*task*/) { return {}; }

}  // namespace gauntlet::repair

// Chooses the examples of a search, and the fastest way in which they show the program's failure.
#pragma once

#include <optional>

#include "repair/screening.hpp"

namespace gauntlet::repair {

// Fills in the bench's way and examples, and returns how the program does on them. It returns
// nothing if it passes all that can be tried in good time.
std::optional<Standing> set_up(Bench& bench, const std::vector<Example>& all,
                               const EditedFile& file);

}  // namespace gauntlet::repair

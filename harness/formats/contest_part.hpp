// Other judges know only whole programs that turn an input into an answer.
#pragma once

#include "formats/format.hpp"

namespace gauntlet::formats {

// The part of a built problem that they can hold. `losses` gets a sentence for each thing that is
// left out. It is an InputError if no case remains.
Problem contest_part(Problem problem, ExportLosses& losses);

}  // namespace gauntlet::formats

// The one place that decides what a student may see. Whatever students get is rendered from this.
#pragma once

#include <cstdint>

#include "model/result.hpp"

namespace gauntlet::render {

enum class Stage : std::uint8_t { provisional, final };

// Removes the seed, and whatever each group's `reveal` hides. Groups that reveal nothing show their
// score in the final grade; before it they are left out, of the total and the verdict too.
Result for_student(const Result& whole, Stage stage = Stage::final);

}  // namespace gauntlet::render

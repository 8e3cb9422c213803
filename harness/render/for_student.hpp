// Makes the student's view of a result. Everything that students get is rendered from this view.
#pragma once

#include <cstdint>

#include "model/result.hpp"

namespace gauntlet::render {

// A provisional view is shown while students can still submit. The final view comes with the grade.
enum class Stage : std::uint8_t { provisional, final };

// Copies the fields that are declared visible (see model/visibility.hpp). A group with `reveal:
// nothing` shows its score in the final view. The provisional view leaves such a group out, and its
// score and verdict are those of the other groups.
//
// Of a fix, the view has what the result's `hints` allows, and never an edit that is not the
// student's `own`. A view that leaves a group out has no fix and no suspect.
Result for_student(const Result& whole, Stage stage = Stage::final);

// A name such as "twelve" can give a hidden input away, so a page that a student reads has numbers.
// Reports keep the names, which scripts rely on.
Result with_numbered_hidden_cases(Result result);

}  // namespace gauntlet::render

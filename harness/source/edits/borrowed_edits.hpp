// Edits that take a line from a right program, and put it into the student's own names.
#pragma once

#include <vector>

#include "source/edits/edit.hpp"

namespace gauntlet::source {

// Each line is offered at the few places that are most like its own. The caller sets `origin`.
std::vector<Edit> borrowed_edits(const Tree& student, const Tree& lender);

}  // namespace gauntlet::source

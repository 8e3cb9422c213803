// Finds answers whose indentation the default comparison would ignore.
#pragma once

#include <optional>

#include "model/problem.hpp"

namespace gauntlet::formats {

// A warning, if a line of some answer starts with space and nobody chose how it is compared. In a
// drawing such as a pyramid, that space is the task. Answers that are not built yet are empty.
std::optional<Diagnostic> find_ignored_indentation(const Problem& problem);

}  // namespace gauntlet::formats

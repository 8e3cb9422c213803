// The Landlock rules that confine a program to its own files and the toolchains.
#pragma once

#include "exec/runner/cell.hpp"

namespace gauntlet::exec {

// The kernel's Landlock version, or 0.
int landlock_abi();

// Rules that allow reading the toolchains and the program, and writing the scratch folder.
Fd make_landlock_rules(const Plan& plan, const Cell& cell, int abi);

}  // namespace gauntlet::exec

// The Landlock rules that confine a program to its own files and the toolchains.
#pragma once

#include "exec/runner/cell.hpp"

namespace gauntlet::exec {

// The highest Landlock version up to `newest` that works on this kernel, or 0.
int landlock_abi(int newest);

// Rules that allow reading the toolchains and the program, and writing the scratch folder.
Fd make_landlock_rules(const Plan& plan, const Cell& cell, int abi);

}  // namespace gauntlet::exec

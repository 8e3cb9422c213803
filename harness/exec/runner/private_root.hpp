// The file system that programs see in the `namespaces` tier.
#pragma once

#include "exec/runner/cell.hpp"

namespace gauntlet::exec {

// In a new mount namespace: replaces the root with a read-only one that holds only the toolchains,
// /program, and a capped /scratch. Sets the cell's paths and its program folder.
void enter_private_root(const Plan& plan, bool has_landlock, Cell& cell);

}  // namespace gauntlet::exec

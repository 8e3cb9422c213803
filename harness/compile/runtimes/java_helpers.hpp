// Gauntlet's own Java programs that compile and run many programs in one JVM.
#pragma once

#include "compile/toolchains.hpp"

namespace gauntlet::compile {

// The folder of their classes. It is empty if this Java cannot compile them, as one before 9
// cannot.
fs::path java_helpers(Store& store, exec::Sandbox& sandbox, const source::Language& language,
                      const Toolchain& toolchain);

}  // namespace gauntlet::compile

// What outlasts one run of a compiler, and makes the next ones faster.
#pragma once

#include "compile/precompiled.hpp"
#include "compile/runtimes/resident_compilers.hpp"
#include "compile/shortcuts.hpp"

namespace gauntlet::compile {

struct CompileAids {
  CompileAids(Store& store, exec::Sandbox& sandbox, Shortcuts wanted)
      : shortcuts(wanted), parts(store, sandbox), residents(store, sandbox) {}

  const Shortcuts shortcuts;
  PrecompiledParts parts;
  ResidentCompilers residents;
};

}  // namespace gauntlet::compile

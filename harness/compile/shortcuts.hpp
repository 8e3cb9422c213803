// The ways of saving time that must change no verdict: precompiled parts, compilers that stay up,
// and runtimes that several cases share. `--no-shortcuts` turns them all off.
#pragma once

#include <cstdint>

#include "compile/precompiled.hpp"
#include "compile/runtimes/resident_compilers.hpp"

namespace gauntlet::compile {

enum class Shortcuts : std::uint8_t { on, off };

// Those for compiling.
struct CompilerShortcuts {
  CompilerShortcuts(Store& store, exec::Sandbox& sandbox)
      : parts(store, sandbox), residents(store, sandbox) {}

  PrecompiledParts parts;
  ResidentCompilers residents;
};

}  // namespace gauntlet::compile

// The ways of saving time that must change no verdict: precompiled headers, compilers that stay up,
// and runtimes that several cases share. `--no-shortcuts` turns them all off.
#pragma once

#include <cstdint>

namespace gauntlet::compile {

enum class Shortcuts : std::uint8_t { on, off };

}  // namespace gauntlet::compile

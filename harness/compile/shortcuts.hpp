// The ways of saving time that must change no verdict: precompiled headers, compilers that stay up,
// and runtimes that several cases share. `--no-shortcuts` turns them all off.
#pragma once

#include <cstdint>

#include "model/case.hpp"

namespace gauntlet::compile {

enum class Shortcuts : std::uint8_t { on, off };

// Under tighter limits than these, the usual compiler could fail where a shortcut would not.
inline bool leave_room_for_shortcuts(const Limits& limits) {
  return limits.compile_seconds >= 10 && limits.compile_memory_mib >= 1024;
}

}  // namespace gauntlet::compile

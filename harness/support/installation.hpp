// Where this copy of Gauntlet keeps its parts. All are found relative to the running program.
#pragma once

#include <optional>
#include <string>

#include "support/file.hpp"

namespace gauntlet::inline support {

std::string version();

// A relocatable copy runs through its own dynamic loader, which is ROOT/lib/gauntlet/ and this.
inline constexpr const char* kBundledLoader = "gauntlet-loader";
// Nothing for a copy that uses the machine's libraries.
std::optional<fs::path> relocatable_root();

// What to run to start this copy again.
fs::path own_executable();
// Holds cases/, reference/ and generators/: the checkout, or share/gauntlet once installed.
fs::path data_folder();
fs::path runner_executable();

// An environment variable that is set and not empty.
std::optional<std::string> environment_variable(const char* name);

}  // namespace gauntlet::inline support

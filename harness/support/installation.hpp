// Where this copy of Gauntlet keeps its parts. All are found relative to the running program.
#pragma once

#include <optional>
#include <string>

#include "support/file.hpp"

namespace gauntlet::inline support {

std::string version();

// The file name of the dynamic loader that a relocatable copy carries in ROOT/lib/gauntlet/.
inline constexpr const char* kBundledLoader = "gauntlet-loader";
// The ROOT of a relocatable copy. It is nothing for a copy that uses the machine's libraries.
std::optional<fs::path> relocatable_root();

// The file to run in order to start this copy again.
fs::path own_executable();
// The folder with cases/, reference/ and generators/. It is the checkout, or share/gauntlet in an
// installation.
fs::path data_folder();
fs::path runner_executable();

// The value of an environment variable, or nothing if it is unset or empty.
std::optional<std::string> environment_variable(const char* name);

}  // namespace gauntlet::inline support

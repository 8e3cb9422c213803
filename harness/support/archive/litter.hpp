// What systems, editors and build tools leave among a student's files.
#pragma once

#include <string_view>

#include "support/file.hpp"

namespace gauntlet::inline support {

// PyCharm shows a Python environment as a folder of the project, and beginners save their work in
// it. So only what Python itself puts there is litter.
bool is_environment(std::string_view name);
bool is_part_of_environment(const fs::path& path);

// Of one file or folder: .git, __MACOSX, cmake-build-debug and the like.
bool is_system_litter(std::string_view name);
bool is_within_system_litter(std::string_view path);

}  // namespace gauntlet::inline support

// What systems, editors and build tools leave among a student's files.
#pragma once

#include <string_view>

namespace gauntlet {

// Of one file or folder: .git, __MACOSX, venv, cmake-build-debug and the like.
bool is_system_litter(std::string_view name);
bool is_within_system_litter(std::string_view path);

}  // namespace gauntlet

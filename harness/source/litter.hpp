// Litter is what operating systems, editors and build tools leave among people's files. This is
// the one list of it. Each function below takes the name of one file or folder, unless it says
// otherwise, and each includes the one before it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "support/file.hpp"

namespace gauntlet::source {

// What appears by itself: dot files, __MACOSX, Thumbs.db, __pycache__. Only this may be left out of
// a teacher's folder, where any other name, such as 1.bak or node_modules, may be needed.
bool is_system_litter(std::string_view name);

// Also the working files of IDEs and package managers, such as cmake-build-debug.
bool is_tool_litter(std::string_view name);

// Also backups and build products, such as main.c~ and main.o. A student's files lose all of this.
bool is_litter(std::string_view name);

// Whether this is what a compiler makes on the way to a program, such as main.o.
bool is_build_product(std::string_view name);

// Whether this is a litter folder that tools fill with other people's code, such as node_modules.
// No student works in its subfolders, which may hold thousands of files.
bool is_library(std::string_view name);
// The start of a relative path, up to the first library or part of an environment, if it has one.
std::optional<std::string> library_in(std::string_view path);

// Whether this is the usual name of a Python environment. PyCharm shows one as a folder of the
// project, and beginners save their work in it, so the folder itself is no litter of a student's.
bool is_environment(std::string_view name);
// Whether Python itself put this file or folder into an environment. Such a part is litter.
bool is_part_of_environment(const fs::path& path);

// Whether a relative path lies in tool litter or in a part of an environment.
bool is_within_tool_litter(std::string_view path);
// The same, for all litter.
bool is_within_litter(std::string_view path);

// A project's commands may use any of its files, so it loses only libraries and compiled code.
bool is_left_out_of_project(std::string_view path);

}  // namespace gauntlet::source

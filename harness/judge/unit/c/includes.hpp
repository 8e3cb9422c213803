// Follows and corrects the #include lines of C and C++ files.
#pragma once

#include <string>
#include <vector>

#include "judge/unit/c/kits.hpp"
#include "source/sources.hpp"

namespace gauntlet::judge::c_tests {

// The one name under which every file includes a framework that is a single header.
inline constexpr const char* kFrameworkHeader = "gauntlet_framework.h";

// Whether a file of this name is compiled by itself.
bool is_unit(const fs::path& name);

// These files, and all that they may include. An object is cached under just these, so one
// student's object of the teacher's tests serves all who have the same headers.
source::Sources reached_from(std::vector<std::string> names, const source::Sources& all);

// The text of the file `name`, changed to find the kit's header and the files in `all` wherever
// they lie. Tests often include "../src/stack.h", and here both files may be in one folder.
std::string with_found_includes(const std::string& name, const std::string& text, const Kit& kit,
                                const std::vector<std::string>& all);

}  // namespace gauntlet::judge::c_tests

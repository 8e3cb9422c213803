// Whether the machine has a framework, or the teacher brings it.
#pragma once

#include <string_view>

#include "compile/resources.hpp"
#include "judge/unit/c/kits.hpp"

namespace gauntlet::judge::c_tests {

// Whether this file is the kit's single header, in a version that its runner knows.
bool is_usable_copy(const fs::path& name, std::string_view text, const Kit& kit);
bool uses_gmock(const source::Sources& sources);

// Whether the C++ compiler finds this header in the sandbox.
bool has_header(compile::Resources& resources, const std::string& header);
// Throws MissingToolchain with the name of the package.
void check_installed(compile::Resources& resources, const Kit& kit, bool with_gmock);

}  // namespace gauntlet::judge::c_tests

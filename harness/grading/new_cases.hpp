// Writes the inputs that --challenge found as cases, ready to be copied into a folder of cases.
#pragma once

#include <set>

#include "model/result.hpp"
#include "support/file.hpp"

namespace gauntlet::grading {

inline constexpr const char* kNewCasesFolder = "new-cases";

// Replaces those of an earlier run in the class's folder. A folder of that name that is somebody
// else's, or that holds one of `inputs`, stays as it is, and `course` gets a notice.
void write_new_cases(const fs::path& class_folder, const std::set<fs::path>& inputs,
                     const Report& report, ClassRecord& course);
bool has_new_cases(const fs::path& class_folder);

}  // namespace gauntlet::grading

// Keeps the code that the teacher gave out in a graded folder, so that `merge`, later classes and
// other tools can leave it out of a comparison.
#pragma once

#include <string>
#include <vector>

#include "model/problem.hpp"
#include "support/file.hpp"

namespace gauntlet::grading {

fs::path starter_folder(const fs::path& class_folder, const std::string& problem);

// Throws an InputError if the place of the copies holds something that Gauntlet did not write.
void check_starter_copies(const fs::path& class_folder);

// Both replace all earlier copies. The first takes the code of each starter and provided file.
void store_starters(const std::vector<Suite>& suites, const fs::path& class_folder);
void copy_starters(const fs::path& shard_folder, const fs::path& class_folder);

}  // namespace gauntlet::grading

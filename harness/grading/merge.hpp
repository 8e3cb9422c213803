// Merges the shards of a class, which were graded separately, into one graded folder.
#pragma once

#include <vector>

#include "grading/class_folder.hpp"

namespace gauntlet::grading {

// Joins the folders of a class's shards into `out`, and returns the report written there. Shards
// that are missing, repeated, unfinished or graded differently are an InputError.
Report merge_shards(const std::vector<fs::path>& shards, ClassFolder& out);

}  // namespace gauntlet::grading

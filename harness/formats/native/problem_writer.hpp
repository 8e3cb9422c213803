// Writes problems in Gauntlet's own format, each as one folder with a gauntlet.yaml.
#pragma once

#include <set>

#include "formats/format.hpp"

namespace gauntlet::formats {

// Writes a problem whose cases are built, with copies of its files. It then loads what it wrote,
// and returns each difference from the problem. A problem without a name takes the folder's.
ExportLosses write_problem(Problem problem, const fs::path& folder);

// The files outside its folder that a gauntlet.yaml needs, with those that its programs include.
std::set<fs::path> files_outside(const Problem& problem);

// Copies a problem that has a gauntlet.yaml already: its own files, with their comments, and the
// files outside its folder that it names.
void copy_problem_folder(const Problem& problem, const fs::path& folder);

}  // namespace gauntlet::formats

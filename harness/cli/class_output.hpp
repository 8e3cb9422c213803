// The steps that `grade` and `merge` share: opening the output folder, and telling what is in it.
#pragma once

#include "cli/shared_options.hpp"
#include "grading/class_folder.hpp"

namespace gauntlet::cli {

// Opens the folder, and tells the user if it must wait for another run. No output may replace one
// of `inputs`.
grading::ClassFolder open_class_folder(const fs::path& folder,
                                       const std::vector<fs::path>& inputs = {});

// Prints the summary and where the files are. The exit code is 3 if the judge failed on anyone,
// else 0.
ExitCode announce_class(const Report& report, const grading::ClassFolder& out,
                        const SharedOptions& shared, bool was_challenged = false);

}  // namespace gauntlet::cli

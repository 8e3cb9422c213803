// What grade and merge do alike.
#pragma once

#include "cli/shared_options.hpp"
#include "grading/class_folder.hpp"

namespace gauntlet::cli {

// Says so if it has to wait for another run.
grading::ClassFolder open_class_folder(const fs::path& folder);

// Prints the summary and where the files are. 3 if the judge failed on anyone, else 0.
ExitCode announce_class(const Report& report, const grading::ClassFolder& out,
                        const SharedOptions& shared);

}  // namespace gauntlet::cli

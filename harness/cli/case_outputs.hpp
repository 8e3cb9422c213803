// The outputs that have a file for each case: those of `generate --out` and of --keep-output. Such
// a file can hold any text, so an earlier one is recognised by the files around it.
#pragma once

#include <vector>

#include "model/problem.hpp"
#include "support/file.hpp"

namespace gauntlet::cli {

// Writes FOLDER/GROUP/CASE.in and .ans. `built` is `loaded` after its cases were built. If any file
// is in the way, this throws an InputError and writes nothing.
void write_case_files(const Problem& loaded, const Problem& built, const fs::path& folder);

// Throws an InputError if a FOLDER/GROUP/CASE.out is not an earlier output. `root` is the value of
// --keep-output, and each of `folders` is `root` or lies in it.
void check_kept_outputs(const Problem& problem, const fs::path& root,
                        const std::vector<fs::path>& folders);

}  // namespace gauntlet::cli

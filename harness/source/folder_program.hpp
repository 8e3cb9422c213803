// The one program of a folder or an archive, for when nobody has said which of its files runs.
#pragma once

#include <string>
#include <vector>

#include "source/programs.hpp"

namespace gauntlet::source {

// Both functions set `main` and `compiled_with`. If several files may be the one that runs, `main`
// stays empty and `compiled_with` lists the sources. Of several languages, a `preferred` one wins,
// and then the first in the table.

// A student's folder. Only the files that the program needs are kept, just as in grading a class.
Sources program_in_folder(const Sources& folder, const std::vector<Language>& languages,
                          const std::vector<std::string>& preferred, const PlanRules& rules);

// A folder with a teacher's files. All files are kept, and all sources are compiled.
Sources as_one_program(Sources folder, const std::vector<Language>& languages,
                       const std::vector<std::string>& preferred);

}  // namespace gauntlet::source

// Accounts for the files of a plain folder that are neither inputs nor answers.
#pragma once

#include <vector>

#include "formats/plain/case_files.hpp"

namespace gauntlet::formats {

// How to get past a refusal of this kind.
inline constexpr const char* kPlainRemedy =
    "To judge only the inputs and answers, pass --plain, or give the problem 'plain: true' in the "
    "assignment.";

// Refuses the files that would change grades if they were understood: another judge's settings, a
// checker, or more parts of the cases. Returns warnings of the files that might.
std::vector<Diagnostic> check_other_files(const fs::path& folder, const CaseFiles& found);

}  // namespace gauntlet::formats

// Finds inputs and their answers by the names that people give them.
#pragma once

#include <string>
#include <vector>

#include "model/problem.hpp"

namespace gauntlet::formats {

struct CaseFolder {
  std::string name;         // relative to the folder that was searched; empty for that itself
  std::vector<Case> cases;  // in natural order
};

// Searches `folder` and those below it. An input or an answer without the other is an InputError.
// `others` gets what else lies at the top or beside cases.
std::vector<CaseFolder> find_case_files(const fs::path& folder, std::vector<Diagnostic>& warnings,
                                        std::vector<fs::path>* others = nullptr);

}  // namespace gauntlet::formats

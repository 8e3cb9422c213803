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

struct CaseFiles {
  std::vector<CaseFolder> folders;
  std::vector<fs::path> others;  // every other file, relative to the folder that was searched
  std::vector<Diagnostic> warnings;
  std::vector<Diagnostic> faults;  // such as an input without an answer

  void throw_if_faulty() const;
};

// Searches `folder` and those below it.
CaseFiles find_case_files(const fs::path& folder);

}  // namespace gauntlet::formats

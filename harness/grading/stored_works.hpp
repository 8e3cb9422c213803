// Reads the programs of graded classes from their folders, to compare them.
#pragma once

#include <string>
#include <vector>

#include "model/result.hpp"
#include "similarity/works.hpp"
#include "source/language.hpp"

namespace gauntlet::grading {

// The programs for one problem, and the code that their teachers gave out.
struct StoredWorks {
  std::vector<similarity::Work> works;
  std::vector<similarity::CodeFile> starter;
};

// One for each problem of the class that was graded into `folder`, with the works of its earlier
// classes after its own. An earlier class that cannot be used adds a notice. `languages` must
// outlive the works.
std::vector<StoredWorks> stored_works(const fs::path& folder, const Report& report,
                                      const ClassRecord& course,
                                      const std::vector<source::Language>& languages,
                                      std::vector<Notice>& notices);

}  // namespace gauntlet::grading

// Sorts the files of a Classroom repository, which may hold tests, a starter and a solution.
#pragma once

#include <vector>

#include "formats/course/classroom.hpp"
#include "model/problem.hpp"

namespace gauntlet::formats {

struct ClassroomFiles {
  std::vector<fs::path> tests;  // to be provided
  GuessedFiles others;
};

ClassroomFiles sort_classroom_files(const fs::path& repository,
                                    const std::vector<ClassroomTest>& tests);

}  // namespace gauntlet::formats

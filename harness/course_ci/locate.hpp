// Finds the assignment and the student's files from where a CI job stands.
#pragma once

#include "course_ci/services/service.hpp"
#include "grading/assignment.hpp"
#include "support/file.hpp"

namespace gauntlet::course_ci {

struct Places {
  fs::path repository;
  fs::path assignment;
  fs::path out;
};

// Fills in the repository and the assignment where they are empty. A service that keeps grades
// never gets its assignment from the student's files.
Places locate(const Service& service, Places given);

// A file of GitHub Classroom stands for an assignment of that one problem.
grading::Assignment assignment_at(const Places& places);

}  // namespace gauntlet::course_ci

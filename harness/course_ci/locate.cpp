#include "course_ci/locate.hpp"

#include "formats/course/classroom.hpp"
#include "support/error.hpp"

namespace gauntlet::course_ci {
namespace {

// The folder's assignment file, or else its tests for GitHub Classroom, or an empty path.
fs::path assignment_in(const fs::path& folder) {
  for (const char* const name :
       {"assignment.yaml", ".gauntlet/assignment.yaml", "gauntlet/assignment.yaml"}) {
    if (fs::exists(folder / name)) return folder / name;
  }
  return formats::classroom_file_in(folder);
}

// The nearest folder upwards that has an assignment or is the top of a checkout.
fs::path enclosing_repository() {
  for (fs::path folder = fs::current_path(); folder.has_relative_path();
       folder = folder.parent_path()) {
    if (!assignment_in(folder).empty() || fs::exists(folder / ".git")) return folder;
  }
  return fs::current_path();
}

fs::path find_assignment(const Service& service, const fs::path& repository) {
  const fs::path folder =
      service.assignment_folder != nullptr ? service.assignment_folder() : repository;
  if (fs::path found = assignment_in(folder); !found.empty()) return found;
  throw InputError(folder,
                   "has no assignment.yaml, nor one in .gauntlet/, nor tests for GitHub Classroom",
                   "Name one with --assignment, or start one with 'gauntlet new course'.");
}

}  // namespace

grading::Assignment assignment_at(const Places& places) {
  return formats::is_classroom_file(places.assignment)
             ? grading::assignment_of({places.assignment})
             : grading::load_assignment(places.assignment);
}

Places locate(const Service& service, Places given) {
  if (given.repository.empty()) {
    if (service.submission_folder) {
      given.repository = *service.submission_folder;
    } else {
      given.repository = given.assignment.empty() ? enclosing_repository() : ".";
    }
  }
  if (!fs::is_directory(given.repository)) {
    throw InputError(given.repository, "is not a folder",
                     "Name the folder of the student's files.");
  }
  given.repository = fs::canonical(given.repository);
  if (given.assignment.empty()) given.assignment = find_assignment(service, given.repository);
  return given;
}

}  // namespace gauntlet::course_ci

// What Gauntlet must know about a service that runs a course's CI. Each service is one `Service`
// value, made in a file of its own and listed in the table at the end of this file.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "model/result.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace gauntlet::course_ci {

// One of the students who made a submission.
struct Submitter {
  std::vector<std::string> names;  // student id, e-mail address and name, as far as they are known
  std::string due_date;            // with this student's extension; empty if there is none
};

// Who submitted, and when. Times are in ISO 8601, as the service wrote them in `file`.
struct SubmissionMetadata {
  fs::path file;
  std::string created_at;
  std::vector<Submitter> users;  // several for a group; never empty
};

// A total that is not the plain sum, such as one with a late penalty, and the reasons for it.
struct AdjustedTotal {
  std::optional<double> score;
  std::vector<std::string> remarks;
};

// What the files for a service are made from.
struct Outcome {
  const Report& full;   // the teacher's results
  const Report& shown;  // the part of them that students may see
  const AdjustedTotal& total;
};

// Whether every result has a score. One that the judge failed on has none.
inline bool all_scored(const Report& report) {
  return std::ranges::all_of(report.results,
                             [](const Result& result) { return result.grade.score().has_value(); });
}

// A file from which the service reads a grade.
struct GradeFile {
  std::string name;
  bool in_results_folder = false;  // otherwise it is in the working folder
  // Returns nothing if the outcome has no grade for this file.
  std::optional<std::string> (*text)(const Outcome&) = nullptr;
};

// Two lines for the log, between which the service obeys no commands that a program prints.
struct CommandPause {
  std::string begin;
  std::string end;
};

// A bundle that students can read, so it is a folder with public cases only.
struct PublicBundle {
  std::string generated_folder = ".gauntlet";  // the part that is replaced each time
  bool is_student_repository = true;           // if so, it also gets the statements and a README
  std::optional<std::size_t> largest_mib;      // the most that the service fetches, when packed
};

// A bundle that students cannot read, so it is a zip with every case.
struct PrivateBundle {};

// What `gauntlet bundle` writes, around the files in ci/templates/SERVICE.
struct Bundle {
  std::variant<PublicBundle, PrivateBundle> kind;
  std::string name = "student";  // its place in a teacher's repository
  std::string instructions = "Push it as a repository of its own, from which students make theirs.";
  std::string teacher_template = "verify-github";  // the CI job of the teacher's repository
};

// Only `name` and `is_running` are required. A function that is left null is not called.
struct Service {
  std::string name;
  bool (*is_running)() = nullptr;
  // Throws an InputError if the job lacks something that the grade files need.
  void (*check_environment)() = nullptr;

  // The folders that the service prescribes. One that keeps grades must have `assignment_folder`,
  // so that the assignment never comes from the student's files.
  std::optional<fs::path> submission_folder;
  std::optional<fs::path> results_folder;
  fs::path (*assignment_folder)() = nullptr;
  // Late penalties, extensions and overrides apply only where the service gives this information.
  SubmissionMetadata (*read_metadata)() = nullptr;

  // A service with grade files takes every exit code but 0 for a failure of the judge.
  std::vector<GradeFile> grade_files;
  // Whether it reads the grade files of a job that it stopped. They are then kept up to date.
  bool grades_unfinished_jobs = false;

  bool students_read_log = true;
  CommandPause (*pause_commands)() = nullptr;
  // Lines for the log that mark places in the student's repository.
  std::string (*annotations)(const Report& shown, const fs::path& repository) = nullptr;
  void (*write_summary)(const Report& shown) = nullptr;

  std::optional<Bundle> bundle;
};

// The table of services. To add one, write its file, declare its function here and give it a row.
Service classroom50_service();
Service github_service();
Service gitlab_service();
Service jenkins_service();
Service gradescope_service();

// The first row that is running is the one in use. Classroom 50 runs on GitHub, so it comes before
// it. Gradescope is recognised by files that a student could commit, so it comes after the others.
inline const std::vector<Service>& services() {
  static const std::vector<Service> table = {
      classroom50_service(),
      github_service(),
      gitlab_service(),
      jenkins_service(),
      gradescope_service(),
      {.name = "none", .is_running = [] { return true; }, .students_read_log = false},
  };
  return table;
}

// The row for a run outside any service.
inline const Service& no_service() { return services().back(); }

// The service of this name, or the one that is running if the name is empty.
inline const Service& find_service(const std::string& name) {
  const auto found = std::ranges::find_if(services(), [&](const Service& service) {
    return name.empty() ? service.is_running() : service.name == lowercase(name);
  });
  return found == services().end() ? no_service() : *found;
}

inline const Bundle& bundle_of(const Service& service) {
  if (service.bundle) return *service.bundle;
  throw InputError("", "there is no bundle for " + service.name, "Choose another service.");
}

}  // namespace gauntlet::course_ci

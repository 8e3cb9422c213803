#include <fmt/core.h>

#include <memory>

#include "cli/bundle_command.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/shared_options.hpp"
#include "course_ci/bundle/bundle.hpp"
#include "course_ci/services/service.hpp"
#include "support/printable.hpp"

namespace gauntlet::cli {
namespace {

struct NewCourseArguments {
  std::string folder;
  std::vector<std::string> problems;
  BundleArguments bundle;
};

ExitCode run_new_course(NewCourseArguments& arguments) {
  const fs::path folder = arguments.folder;
  const course_ci::Service& service = course_ci::find_service(arguments.bundle.service);
  const course_ci::Bundle& bundle = course_ci::bundle_of(service);
  const fs::path assignment = folder / "assignment.yaml";
  if (fs::exists(assignment) && !arguments.problems.empty()) {
    throw InputError(assignment, "exists already, and names its own problems",
                     "Leave out --problem, or choose another folder.");
  }
  if (arguments.problems.empty()) arguments.problems = {"rooks"};
  {
    // A mistyped problem is found before anything is written.
    const Store store;
    load_assigned(grading::assignment_of(arguments.problems), arguments.bundle.shared, store);
  }
  course_ci::write_course(folder, service, bundle, arguments.problems,
                          arguments.bundle.shared.as_plain);
  print(fmt::format("Wrote the teacher's repository in {}. Keep it private.\n",
                    printable_line(arguments.folder)));
  arguments.bundle.assignment = assignment;
  arguments.bundle.out = folder / bundle.name;
  arguments.bundle.teachers_tools = folder / ".gauntlet";
  return run_bundle(arguments.bundle);
}

}  // namespace

CommandLine new_course_command() {
  const auto arguments = std::make_shared<NewCourseArguments>();
  arguments->folder = "course";
  CommandLine command{
      .name = "new course",
      .summary = "Start a teacher's repository, and the bundle for its CI service",
      .examples =
          {"gauntlet new course lab1 --ci github",
           "gauntlet new course lab2 --ci gradescope --problem rooks --problem ./my-problem"},
      .options = {{"FOLDER", "", "Where to write it (default course)", &arguments->folder},
                  {"--problem", "PROBLEM", "A problem of the assignment (default rooks)",
                   &arguments->problems}},
      .run = [arguments] { return run_new_course(*arguments); }};
  declare_bundle_options(command, arguments->bundle);
  return command;
}

}  // namespace gauntlet::cli

// `gauntlet bundle`, and `gauntlet new course`, which ends by running it.
#include <fmt/core.h>

#include <memory>

#include "cli/assigned.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "course_ci/bundle/bundle.hpp"
#include "course_ci/bundle/new_course.hpp"
#include "support/printable.hpp"

namespace gauntlet::cli {
namespace {

constexpr double kGradescopeDefaultMinutes = 10;

struct BundleArguments {
  std::string assignment;
  std::string service;
  std::string out;
  std::optional<double> minutes;
  SharedOptions shared;
};

struct NewCourseArguments {
  std::string folder;
  std::vector<std::string> problems;
  BundleArguments bundle;
};

void declare_bundle_options(CommandLine& command, BundleArguments& arguments) {
  command.options.push_back({.name = "--ci",
                             .value = "SERVICE",
                             .help = "The service that will judge the students' work",
                             .target = &arguments.service,
                             .required = true,
                             .choices = {"github", "gitlab", "gradescope", "classroom50"}});
  command.options.push_back({"--minutes", "N",
                             "The autograder timeout that is set on Gradescope (default 10)",
                             &arguments.minutes});
  arguments.shared.declare(command, {"--jobs", "--isolation"});
}

course_ci::Service chosen_service(const BundleArguments& arguments) {
  return from_name<course_ci::Service>(arguments.service).value_or(course_ci::Service::none);
}

ExitCode run_bundle(const BundleArguments& arguments) {
  const course_ci::Service service = chosen_service(arguments);
  const grading::Assignment assignment = grading::load_assignment(arguments.assignment);
  Store store;
  const std::vector<Problem> problems = load_assigned(assignment, arguments.shared, store);
  const auto resources = arguments.shared.open_resources(store, problems);
  const std::vector<Suite> suites =
      build_assigned(*resources, assignment, problems, arguments.shared);
  const course_ci::BundleSummary summary =
      service == course_ci::Service::gradescope
          ? course_ci::write_gradescope_bundle(
                assignment, suites, arguments.minutes.value_or(kGradescopeDefaultMinutes),
                arguments.out)
          : course_ci::write_public_bundle(*resources, assignment, suites, service, arguments.out);
  for (const Diagnostic& warning : summary.warnings) print_warning(warning);
  print(fmt::format("{}Wrote {}. {}\n", summary.text, printable_line(arguments.out),
                    course_ci::bundle_instructions(service)));
  return kAllWell;
}

ExitCode run_new_course(NewCourseArguments& arguments) {
  const fs::path folder = arguments.folder;
  const course_ci::Service service = chosen_service(arguments.bundle);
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
  course_ci::write_course(folder, service, arguments.problems);
  print(fmt::format("Wrote the teacher's repository in {}. Keep it private.\n",
                    printable_line(arguments.folder)));
  arguments.bundle.assignment = assignment;
  arguments.bundle.out = folder / course_ci::bundle_name(service);
  return run_bundle(arguments.bundle);
}

}  // namespace

CommandLine bundle_command() {
  const auto arguments = std::make_shared<BundleArguments>();
  CommandLine command{
      .name = "bundle",
      .summary = "Write what a CI service needs to judge an assignment",
      .examples = {"gauntlet bundle assignment.yaml --ci github --out student",
                   "gauntlet bundle assignment.yaml --ci gradescope --out autograder.zip"},
      .options = {{"ASSIGNMENT", "", "The teacher's assignment file", &arguments->assignment, true},
                  {"--out", "PATH", "The folder to write, or the zip for Gradescope",
                   &arguments->out, true}},
      .run = [arguments] { return run_bundle(*arguments); }};
  declare_bundle_options(command, *arguments);
  return command;
}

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

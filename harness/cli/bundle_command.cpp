#include "cli/bundle_command.hpp"

#include <fmt/core.h>

#include <memory>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "course_ci/bundle/bundle.hpp"
#include "course_ci/bundle/packages.hpp"
#include "course_ci/services/service.hpp"
#include "support/printable.hpp"

namespace gauntlet::cli {
namespace {

constexpr double kGradescopeDefaultMinutes = 10;

}  // namespace

void declare_bundle_options(CommandLine& command, BundleArguments& arguments) {
  std::vector<std::string> names;
  for (const course_ci::Service& service : course_ci::services()) {
    if (service.bundle) names.push_back(service.name);
  }
  command.options.push_back({"--ci", "SERVICE", "The service that will judge the students' work",
                             &arguments.service, true, names});
  command.options.push_back({"--minutes", "N",
                             "The autograder timeout that is set on Gradescope (default 10)",
                             &arguments.minutes});
  arguments.shared.declare(command, {"--jobs", "--isolation", "--plain"});
}

ExitCode run_bundle(const BundleArguments& arguments) {
  const course_ci::Service& service = course_ci::find_service(arguments.service);
  const course_ci::Bundle& bundle = course_ci::bundle_of(service);
  const grading::Assignment assignment = grading::load_assignment(arguments.assignment);
  Store store;
  const std::vector<Problem> problems = load_assigned(assignment, arguments.shared, store);
  const auto resources = arguments.shared.open_resources(store, problems);
  const std::vector<Suite> suites =
      build_assigned(*resources, assignment, problems, arguments.shared);
  const auto* const open = std::get_if<course_ci::PublicBundle>(&bundle.kind);
  const course_ci::BundleSummary summary =
      open != nullptr
          ? course_ci::write_public_bundle(*resources, assignment, suites, service.name, *open,
                                           arguments.out)
          : course_ci::write_private_bundle(*resources, assignment, problems, service.name,
                                            arguments.minutes.value_or(kGradescopeDefaultMinutes),
                                            arguments.shared.as_plain, arguments.out);
  if (!arguments.teachers_tools.empty()) {
    course_ci::write_package_script(*resources, problems, arguments.teachers_tools);
  }
  for (const Diagnostic& warning : summary.warnings) print_warning(warning);
  print(fmt::format("{}Wrote {}. {}\n", summary.text, printable_line(arguments.out),
                    bundle.instructions));
  return kAllWell;
}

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

}  // namespace gauntlet::cli

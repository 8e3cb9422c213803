#include <fmt/core.h>

#include <memory>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/shared_options.hpp"
#include "course_ci/handout/handout.hpp"
#include "course_ci/handout/own_files.hpp"
#include "formats/native/problem_file.hpp"
#include "formats/reading.hpp"
#include "support/printable.hpp"

namespace gauntlet::cli {
namespace {

struct HandoutArguments {
  std::string assignment;
  std::string out;
  bool no_check = false;
  SharedOptions shared;
};

// Any YAML file is taken for an assignment, but for the settings of a problem.
bool names_assignment(const fs::path& path) {
  const std::string name = formats::yaml_name_meant(path);
  return !name.empty() && name != formats::kProblemFile && name != "problem.yaml";
}

ExitCode run_handout(const HandoutArguments& arguments) {
  course_ci::check_handout_folder(arguments.out);
  grading::Assignment assignment = names_assignment(arguments.assignment)
                                       ? grading::load_assignment(arguments.assignment)
                                       : grading::assignment_of({arguments.assignment});
  Store store;
  const std::vector<Problem> problems = load_assigned(assignment, arguments.shared, store);
  if (assignment.title.empty() && problems.size() == 1) assignment.title = problems.front().title;
  const auto resources = arguments.shared.open_resources(store, problems);
  const course_ci::BundleSummary summary = course_ci::write_handout(
      *resources, assignment, build_assigned(*resources, assignment, problems, arguments.shared),
      !arguments.no_check, arguments.out);
  for (const Diagnostic& warning : summary.warnings) print_warning(warning);
  print(fmt::format("{}Wrote {}. Read it, and then give students the whole folder.\n", summary.text,
                    printable_line((fs::path(arguments.out) / "index.html").native())));
  return kAllWell;
}

}  // namespace

CommandLine handout_command() {
  const auto arguments = std::make_shared<HandoutArguments>();
  CommandLine command{
      .name = "handout",
      .summary = "Write what students get: statements, samples, the starter and a self-check",
      .examples = {"gauntlet handout assignment.yaml --out lab3",
                   "gauntlet handout rooks --out rooks-handout --no-check"},
      .options = {{"ASSIGNMENT", "", "The teacher's assignment file, or one problem",
                   &arguments->assignment, true},
                  {"--out", "DIR", "The folder to write", &arguments->out, true},
                  {"--no-check", "", "Leave out the self-check, with its copy of Gauntlet",
                   &arguments->no_check}},
      .run = [arguments] { return run_handout(*arguments); }};
  arguments->shared.declare(command, {"--jobs", "--isolation", "--plain"});
  return command;
}

}  // namespace gauntlet::cli

#include <unistd.h>

#include <memory>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/shared_options.hpp"
#include "course_ci/handout/layout.hpp"
#include "course_ci/handout/self_check.hpp"
#include "render/terminal.hpp"
#include "render/yaml_report.hpp"

namespace gauntlet::cli {
namespace {

struct CheckArguments {
  std::vector<std::string> files;
  std::string handout = ".";
  std::vector<std::string> problems;
  bool every_failure = false;
  SharedOptions shared;
};

std::vector<fs::path> work_to_check(const CheckArguments& arguments) {
  std::vector<fs::path> work(arguments.files.begin(), arguments.files.end());
  if (work.empty()) work.push_back(fs::path(arguments.handout) / course_ci::kWorkFolder);
  for (const fs::path& path : work) {
    if (fs::exists(path)) continue;
    throw InputError(path, "there is no such file or folder",
                     "Name your files. To choose a problem, write --problem NAME.");
  }
  return work;
}

ExitCode run_check(const CheckArguments& arguments) {
  const SharedOptions& shared = arguments.shared;
  const course_ci::CheckPlan plan = course_ci::plan_check(arguments.handout, arguments.problems);
  const std::vector<fs::path> work = work_to_check(arguments);
  Store store;
  const std::vector<Problem> problems = load_assigned(plan.assignment, shared, store);
  const auto resources = shared.open_resources(store, problems, work);
  const std::vector<Suite> suites = build_assigned(*resources, plan.assignment, problems, shared);
  const TempDir kept(store.scratch());
  judge::JudgeOptions options = shared.judge_options();
  options.keep_output = kept.path();
  Report report = course_ci::run_self_check(*resources, plan, suites, work, options);
  report.environment = environment_of(*resources);
  const course_ci::CheckDisplay display{kept.path(), arguments.every_failure,
                                        render::wants_colour(STDOUT_FILENO)};
  shared.publish(render::to_yaml(report), course_ci::describe_check(plan, suites, report, display));
  return exit_code_of(report);
}

}  // namespace

CommandLine check_command() {
  const auto arguments = std::make_shared<CheckArguments>();
  CommandLine command{
      .name = "check",
      .summary = "Check a student's work on the public cases of a handout",
      .examples = {"gauntlet check", "gauntlet check --problem rooks rooks.cpp"},
      .options = {{"FILE", "", "Your files, folders or archives (default: the handout's work/)",
                   &arguments->files},
                  {"--problem", "NAME", "Only this problem; may be repeated", &arguments->problems},
                  {"--all", "", "Show every failed case in full, and not only the first few",
                   &arguments->every_failure},
                  {"--handout", "FOLDER", "The handout (default: this folder)",
                   &arguments->handout}},
      .run = [arguments] { return run_check(*arguments); }};
  arguments->shared.declare(command, {"--report", "--jobs", "--isolation"});
  return command;
}

}  // namespace gauntlet::cli

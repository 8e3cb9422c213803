#include <memory>

#include "cli/commands.hpp"
#include "cli/shared_options.hpp"
#include "course_ci/locate.hpp"
#include "course_ci/repository.hpp"
#include "course_ci/services/service.hpp"
#include "judge/context.hpp"

namespace gauntlet::cli {
namespace {

struct CiArguments {
  std::string folder;
  std::string assignment;
  std::string service;
  std::string out;
  bool no_explain = false;
  bool prepare = false;
  SharedOptions shared;
};

ExitCode prepare_cases(const CiArguments& arguments) {
  const grading::Assignment assignment = course_ci::assignment_at(
      course_ci::locate(course_ci::no_service(), {arguments.folder, arguments.assignment}));
  Store store;
  const std::vector<Problem> problems = load_assigned(assignment, arguments.shared, store);
  const auto resources = arguments.shared.open_resources(store, problems);
  for (const Suite& suite : build_assigned(*resources, assignment, problems, arguments.shared)) {
    judge::context_for(*resources, suite.problem.defaults.check);
  }
  return kAllWell;
}

// Builds the cases, and hides the reason for a failure from a log that students read. The reason
// may show a hidden case, or one that comes from the seed.
std::vector<Suite> build_discreetly(compile::Resources& resources,
                                    const grading::Assignment& assignment,
                                    const std::vector<Problem>& problems,
                                    const SharedOptions& shared,
                                    const course_ci::Service& service) {
  try {
    return build_assigned(resources, assignment, problems, shared);
  } catch (const InputError&) {
    if (!service.students_read_log) throw;
    throw InputError(assignment.file, "the cases cannot be built, through no fault of the student",
                     "The teacher sees why with 'gauntlet verify --assignment FILE'.");
  }
}

Report judge_and_deliver(const CiArguments& arguments, const course_ci::Service& service,
                         course_ci::Delivery& delivery) {
  const course_ci::Places places =
      course_ci::locate(service, {arguments.folder, arguments.assignment, delivery.folder()});
  const grading::Assignment assignment =
      arguments.shared.with_encodings(course_ci::assignment_at(places));
  delivery.deliver_in_advance(course_ci::unjudged_results(assignment));
  Store store;
  const std::vector<Problem> problems = load_assigned(assignment, arguments.shared, store);
  if (leaves_out_cases(problems)) delivery.give_no_grade();
  delivery.deliver_in_advance(course_ci::unjudged_results(assignment, problems));
  // The checkout may hold the job's token, in .git/config.
  const auto resources = arguments.shared.open_resources(
      store, problems, {places.repository, places.out, places.assignment});
  const std::vector<Suite> suites =
      build_discreetly(*resources, assignment, problems, arguments.shared, service);
  return course_ci::judge_repository(*resources, assignment, suites, delivery,
                                     {.service = service,
                                      .places = places,
                                      .environment = environment_of(*resources),
                                      .judging = arguments.shared.judge_options(),
                                      .explain = !arguments.no_explain,
                                      .explaining = arguments.shared.explain_options()});
}

ExitCode run_ci(const CiArguments& arguments) {
  if (arguments.prepare) return prepare_cases(arguments);
  if (arguments.shared.report == "-") {
    throw InputError("", "'gauntlet ci' needs standard output for the service's log",
                     "Give --report a file's name.");
  }
  const course_ci::Service& service = course_ci::find_service(arguments.service);
  course_ci::Delivery delivery(service, arguments.out, arguments.shared.report);
  try {
    Report shown = judge_and_deliver(arguments, service, delivery);
    // A problem whose groups are all withheld has not failed.
    std::erase_if(shown.results,
                  [](const Result& result) { return result.verdict == Verdict::SKIPPED; });
    const ExitCode code = exit_code_of(shown);
    return !service.grade_files.empty() && code == kFoundFailure ? kAllWell : code;
  } catch (const std::exception&) {
    delivery.withdraw();
    throw;
  }
}

}  // namespace

CommandLine ci_command() {
  const auto arguments = std::make_shared<CiArguments>();
  std::vector<std::string> service_names;
  for (const auto& service : course_ci::services()) service_names.push_back(service.name);
  CommandLine command{
      .name = "ci",
      .summary = "Judge the course repository that it stands in, and report to the CI service",
      .examples = {"gauntlet ci", "gauntlet ci --group sample",
                   "gauntlet ci ../student --assignment assignment.yaml --service gitlab"},
      .options = {{"FOLDER", "", "The student's files (default: this repository)",
                   &arguments->folder},
                  {"--assignment", "FILE", "The assignment (default: the repository's)",
                   &arguments->assignment},
                  {"--service", "SERVICE",
                   "Report in this service's terms (default: the one that is recognised)",
                   &arguments->service, false, service_names},
                  {"--out", "DIR", "Where the reports go (default gauntlet-results)",
                   &arguments->out},
                  {"--no-explain", "", "Do not look for counterexamples", &arguments->no_explain},
                  {"--prepare", "", "Only build the cases, into the cache", &arguments->prepare}},
      .run = [arguments] { return run_ci(*arguments); }};
  arguments->shared.declare(
      command, {"--report", "--jobs", "--time-limit", "--memory-limit", "--output-limit",
                "--compare", "--isolation", "--rerun", "--no-shortcuts", "--group", "--case",
                "--seed", "--encoding", "--plain", "--explain-seconds", "--no-fixes"});
  // Delivery checks --report itself, once it has removed any false grade from the repository.
  command.check = [] {};
  return command;
}

}  // namespace gauntlet::cli

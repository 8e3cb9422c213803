#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <memory>

#include "author/verify/mutation.hpp"
#include "author/verify/verification.hpp"
#include "author/verify/verify.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/shared_options.hpp"
#include "grading/assignment.hpp"
#include "judge/cases/lock.hpp"
#include "render/terminal.hpp"
#include "support/installation.hpp"
#include "support/interrupt.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::cli {
namespace {

struct VerifyArguments {
  std::vector<std::string> problems;
  std::string assignment;
  std::vector<std::string> assigned_as_plain;  // the problems that it gives `plain: true`
  bool mutate = false;
  std::optional<std::int64_t> mutants;
  bool add_cases = false;
  SharedOptions shared;
};

// Asks the user only on a terminal, because nobody would answer in a script.
bool agrees_to_add_cases(const Problem& problem) {
  if (isatty(STDIN_FILENO) == 0 || isatty(STDERR_FILENO) == 0) return false;
  fmt::print(stderr, "Add the inputs that show the holes to {}? [y/N] ",
             printable_line(problem.file.string()));
  std::string reply;
  char typed = 0;
  while (read(STDIN_FILENO, &typed, 1) == 1 && typed != '\n') reply += typed;
  check_interrupt();
  return lowercase(trim(reply)) == "y" || lowercase(trim(reply)) == "yes";
}

void offer_cases(const VerifyArguments& arguments, const Problem& problem,
                 const std::vector<author::Hole>& holes) {
  if (holes.empty() || !(arguments.add_cases || agrees_to_add_cases(problem))) return;
  const std::vector<fs::path> files = author::fill_holes(problem, holes);
  for (const fs::path& file : files) {
    fmt::print(stderr, "Added {}\n", printable_line(file.string()));
  }
  if (!files.empty() && fs::exists(judge::lock_file(problem))) {
    fmt::print(stderr, "Renew the lock with: {}\n",
               printable_line(shell_words({"gauntlet", "generate", problem.folder, "--lock"})));
  }
}

// An assignment adds its problems and its seed, so that exactly the cases of the grading are
// checked.
void add_assignment(VerifyArguments& arguments) {
  if (!arguments.assignment.empty()) {
    const grading::Assignment assignment = grading::load_assignment(arguments.assignment);
    for (const grading::AssignedProblem& assigned : assignment.problems) {
      arguments.problems.push_back(assigned.location);
      if (assigned.as_plain) arguments.assigned_as_plain.push_back(assigned.location);
    }
    if (!arguments.shared.seed) arguments.shared.seed = assignment.seed;
  }
  if (arguments.problems.empty()) {
    throw InputError("verify", "needs a problem", "Name a PROBLEM, or pass --assignment FILE.");
  }
}

ExitCode run_verify(VerifyArguments& arguments) {
  add_assignment(arguments);
  Store store;
  std::vector<Problem> problems;
  Diagnostics faults;
  for (const std::string& name : arguments.problems) {
    const bool as_plain = has(arguments.assigned_as_plain, name);
    faults.attempt([&] { problems.push_back(arguments.shared.load(name, store, as_plain)); });
  }
  faults.throw_if_any();

  author::VerifyOptions options{
      .seed = arguments.shared.seed,
      .mutate = arguments.mutate || arguments.mutants || arguments.add_cases,
      .judging = arguments.shared.judge_options()};
  if (arguments.mutants) options.most_mutants = static_cast<std::size_t>(*arguments.mutants);
  const std::unique_ptr<compile::Resources> resources =
      arguments.shared.open_resources(store, problems);
  // The advice on time limits needs the figures of fresh processes.
  resources->runtimes.reset();
  std::vector<author::Verification> found;
  std::vector<std::string> summaries;
  for (const Problem& problem : problems) {
    found.push_back(author::verify(*resources, problem, options));
    summaries.push_back(author::to_terminal(found.back(), render::wants_colour(STDOUT_FILENO)));
  }
  arguments.shared.publish(author::to_yaml(environment_of(*resources), found),
                           join(summaries, "\n"));

  for (std::size_t i = 0; i < problems.size(); ++i) {
    if (const auto& mutation = found[i].mutation) {
      offer_cases(arguments, problems[i], mutation->holes);
    }
  }
  return std::ranges::all_of(found, author::is_sound) ? kAllWell : kFoundFailure;
}

}  // namespace

CommandLine verify_command() {
  const auto arguments = std::make_shared<VerifyArguments>();
  CommandLine command{
      .name = "verify",
      .summary = "Prove that a problem's cases, solutions and limits are sound",
      .examples = {"gauntlet verify my-problem",
                   "gauntlet verify rooks --seed exam --report verify.yaml",
                   "gauntlet verify my-problem --mutate --add-cases"},
      .options =
          {{.name = "PROBLEM", .help = "Problems to check", .target = &arguments->problems},
           {.name = "--assignment",
            .value = "FILE",
            .help = "Check this assignment's problems, with its seed",
            .target = &arguments->assignment},
           {.name = "--mutate",
            .help = "Also plant small mistakes in the right C and C++ solutions, to find holes in "
                    "the cases",
            .target = &arguments->mutate},
           {.name = "--mutants",
            .value = "N",
            .help = "Try at most N mutants of each solution (default 200); implies --mutate",
            .target = &arguments->mutants},
           {.name = "--add-cases",
            .help =
                "Add the inputs that show holes to the problem, without asking; implies --mutate",
            .target = &arguments->add_cases}},
      .run = [arguments] { return run_verify(*arguments); }};
  arguments->shared.declare(command, {"--report", "--jobs", "--time-limit", "--memory-limit",
                                      "--output-limit", "--compare", "--isolation", "--rerun",
                                      "--no-shortcuts", "--seed", "--encoding", "--plain"});
  return command;
}

}  // namespace gauntlet::cli

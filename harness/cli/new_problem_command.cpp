#include <fmt/core.h>

#include <memory>

#include "author/scaffold/from_cases.hpp"
#include "author/scaffold/new_problem.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/shared_options.hpp"
#include "explain/loose_programs.hpp"
#include "formats/native/problem_file.hpp"
#include "judge/cases/suite.hpp"
#include "judge/examples.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::cli {
namespace {

struct NewProblemArguments {
  std::string name;
  std::string language;
  std::optional<std::string> from;
  std::string reference;
  SharedOptions shared;
};

std::string start_from_example(const NewProblemArguments& arguments) {
  if (!arguments.reference.empty()) {
    throw InputError("--reference", "it needs --from", "Name the folder of cases with --from.");
  }
  const std::vector<std::string> files =
      author::write_new_problem(arguments.name, lowercase(arguments.language));
  return fmt::format("Wrote a working problem to {}:\n  {}\n", arguments.name, join(files, "\n  "));
}

std::string start_from_cases(const NewProblemArguments& arguments) {
  if (!arguments.language.empty()) {
    throw InputError("--language", "--from writes no programs",
                     "Leave it out. Name your own solution, in any language, with --reference.");
  }
  Store store;
  Problem problem = arguments.shared.load(*arguments.from, store);
  if (!arguments.reference.empty() && problem.format == formats::kNativeFormat) {
    throw InputError("--reference", "this problem has a gauntlet.yaml, which is copied as it is",
                     "Name the program under 'reference' there.");
  }
  explain::use_programs({.reference = arguments.reference}, problem);
  const auto resources = arguments.shared.open_resources(store, {problem});
  Suite suite = judge::build_suite(*resources, problem, std::nullopt, show_progress);
  judge::derive_time_limit(*resources, suite);
  const auto [guess, losses] = author::write_problem_from(problem, suite.problem, arguments.name);

  std::string text = fmt::format("Wrote a problem with {} to {}.\n",
                                 plural(count_cases(suite.problem), "case"), arguments.name);
  for (const std::string& loss : losses) text += loss + '\n';
  if (guess.description.empty()) {
    return text + fmt::format("It has no 'input', because {}.\n", guess.obstacle);
  }
  text += "Its gauntlet.yaml describes an input like this:\n";
  for (const std::string& line : split_lines(guess.description)) text += "  " + line + '\n';
  if (problem.reference.empty()) {
    text += "To search for failing inputs, name a right program under 'reference'.\n";
  }
  return text;
}

ExitCode run_new_problem(const NewProblemArguments& arguments) {
  const std::string done =
      arguments.from ? start_from_cases(arguments) : start_from_example(arguments);
  print(printable(fmt::format("{}Check it, now and after each change, with: {}\n", done,
                              shell_words({"gauntlet", "verify", arguments.name}))));
  return kAllWell;
}

}  // namespace

CommandLine new_problem_command() {
  const auto arguments = std::make_shared<NewProblemArguments>();
  CommandLine command{
      .name = "new problem",
      .summary = "Start a problem of your own, from a small working one or from cases",
      .examples = {"gauntlet new problem best-run && gauntlet verify best-run",
                   "gauntlet new problem best-run --language python",
                   "gauntlet new problem lab1 --from tests --reference solution.c"},
      .options = {{"NAME", "", "The folder to write", &arguments->name, true},
                  {"--language", "LANGUAGE", "The language of its programs (cpp)",
                   &arguments->language, false, author::starting_languages()},
                  {"--from", "FOLDER", "Take these cases, and work out a description of the input",
                   &arguments->from},
                  {"--reference", "PROGRAM", "With --from: a right solution",
                   &arguments->reference}},
      .run = [arguments] { return run_new_problem(*arguments); }};
  arguments->shared.declare(command, {"--isolation", "--plain"});
  return command;
}

}  // namespace gauntlet::cli

#include <fmt/core.h>

#include <memory>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/shared_options.hpp"
#include "formats/export.hpp"
#include "formats/native/problem_file.hpp"
#include "judge/cases/suite.hpp"
#include "judge/examples.hpp"
#include "support/printable.hpp"

namespace gauntlet::cli {
namespace {

struct ExportArguments {
  std::string problem;
  std::string format;
  std::string out;
  SharedOptions shared;
};

ExitCode run_export(const ExportArguments& arguments) {
  const SharedOptions& shared = arguments.shared;
  const std::string format = lowercase(arguments.format);
  if (format == formats::kNativeFormat &&
      (shared.seed || shared.time_limit || shared.memory_limit)) {
    throw InputError("--format gauntlet", "a copy takes no seed or limits",
                     "Edit its gauntlet.yaml afterwards.");
  }
  Store store;
  const Problem problem = shared.load(arguments.problem, store);
  const auto build = [&] {
    const auto resources = shared.open_resources(store, {problem});
    Suite suite = judge::build_suite(*resources, problem, shared.seed, show_progress);
    judge::derive_time_limit(*resources, suite);
    return suite.problem;
  };
  const formats::ExportLosses losses =
      formats::export_problem(problem, build, format, arguments.out);
  std::string summary = fmt::format("Wrote {} to {} as {}\n", problem.name, arguments.out, format);
  summary += formats::readers_of(format) + "\n";
  if (!losses.empty()) summary += "What the format cannot express:\n";
  for (const std::string& loss : losses) summary += "  " + loss + "\n";
  print(printable(summary));
  return kAllWell;
}

}  // namespace

CommandLine export_command() {
  const auto arguments = std::make_shared<ExportArguments>();
  CommandLine command{
      .name = "export",
      .summary = "Write a problem for another judge, or copy one to edit",
      .examples = {"gauntlet export rooks --format icpc --out rooks.zip",
                   "gauntlet export rooks --format flat --out exam --seed 'our secret'",
                   "gauntlet export rooks --format gauntlet --out my-rooks"},
      .options = {{"PROBLEM", "", "A bundled problem's name, or a folder or package",
                   &arguments->problem, true},
                  {"--format", "FORMAT", "The format to write", &arguments->format, true,
                   formats::export_formats()},
                  {"--out", "DIR", "A new or empty folder, or a .zip or .kpp file", &arguments->out,
                   true}},
      .run = [arguments] { return run_export(*arguments); }};
  arguments->shared.declare(
      command, {"--seed", "--time-limit", "--memory-limit", "--jobs", "--isolation", "--plain"});
  return command;
}

}  // namespace gauntlet::cli

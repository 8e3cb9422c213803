#include <fmt/core.h>

#include <memory>

#include "base/printable.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/shared_options.hpp"
#include "export/export.hpp"
#include "judge/examples.hpp"

namespace gauntlet {
namespace {

struct ExportArguments {
  std::string problem;
  std::string format;
  std::string out;
  SharedOptions shared;
};

ExitCode run_export(const ExportArguments& arguments) {
  const SharedOptions& shared = arguments.shared;
  const ExportFormat format =
      from_name<ExportFormat>(arguments.format).value_or(ExportFormat::icpc);
  if (format == ExportFormat::gauntlet &&
      (shared.seed || shared.time_limit || shared.memory_limit)) {
    throw InputError("--format gauntlet", "a copy takes no seed or limits",
                     "Edit its gauntlet.yaml afterwards.");
  }
  Store store;
  const Problem problem = shared.load(arguments.problem, store);
  const auto build = [&] {
    const auto workshop = shared.open_workshop(store, {problem});
    Suite suite = build_suite(*workshop, problem, shared.seed, show_progress);
    derive_time_limit(*workshop, suite);
    return suite;
  };
  const ExportLosses losses = export_problem(problem, build, format, arguments.out);
  std::string summary =
      fmt::format("Wrote {} to {} as {}\n", problem.name, arguments.out, name_of(format));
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
                   names_of(ExportFormat{})},
                  {"--out", "DIR", "A new or empty folder, or a .zip or .kpp file", &arguments->out,
                   true}},
      .run = [arguments] { return run_export(*arguments); }};
  arguments->shared.declare(command,
                            {"--seed", "--time-limit", "--memory-limit", "--jobs", "--isolation"});
  return command;
}

}  // namespace gauntlet

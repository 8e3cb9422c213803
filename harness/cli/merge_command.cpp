#include <memory>

#include "cli/class_output.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "grading/merge.hpp"

namespace gauntlet::cli {
namespace {

struct MergeArguments {
  std::vector<std::string> shards;
  std::string out;
  SharedOptions shared;
};

ExitCode run_merge(const MergeArguments& arguments) {
  grading::ClassFolder out = open_class_folder(arguments.out);
  const Report report =
      grading::merge_shards({arguments.shards.begin(), arguments.shards.end()}, out);
  if (report.course && !report.course->marks.empty()) {
    print_warning({.cause = "the marks are those that the shards read",
                   .remedy = "If you have changed the marks file since, run each shard again."});
  }
  return announce_class(report, out, arguments.shared);
}

}  // namespace

CommandLine merge_command() {
  const auto arguments = std::make_shared<MergeArguments>();
  CommandLine command{
      .name = "merge",
      .summary = "Join the shards of a class",
      .examples = {"gauntlet merge shard-1 shard-2 shard-3 --out graded"},
      .options = {{"DIR", "", "The --out folder of each 'grade --shard'", &arguments->shards, true},
                  {"--out", "DIR", "Where the whole class's results go", &arguments->out, true}},
      .run = [arguments] { return run_merge(*arguments); }};
  arguments->shared.declare(command, {"--report"});
  return command;
}

}  // namespace gauntlet::cli

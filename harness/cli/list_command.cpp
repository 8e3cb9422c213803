#include <unistd.h>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "formats/load.hpp"
#include "render/table.hpp"
#include "render/terminal.hpp"
#include "support/installation.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::cli {
namespace {

ExitCode run_list() {
  std::vector<std::vector<render::Cell>> rows;
  const TempDir scratch;
  for (const std::string& name : formats::bundled_problems()) {
    const Problem problem = formats::load_problem(data_folder() / "cases" / name, scratch.path());
    std::vector<std::string> groups;
    for (const Group& group : problem.groups) {
      if (group.points > 0) groups.push_back(group.name + " " + format_number(group.points));
    }
    rows.push_back({{name, render::Ink::bold},
                    {format_number(problem.defaults.limits.time_seconds) + " s"},
                    {format_number(problem.defaults.limits.memory_mib) + " MiB"},
                    {join(groups, ", ")}});
  }
  print(render::format_table({{"Problem"}, {"Time", true}, {"Memory", true}, {"Groups and points"}},
                             std::move(rows), render::wants_colour(STDOUT_FILENO)));
  print("\nStatements are in " + printable_line((data_folder() / "cases").string()) + "\n");
  return kAllWell;
}

}  // namespace

CommandLine list_command() {
  return {.name = "list",
          .summary = "List the bundled problems",
          .examples = {"gauntlet list"},
          .run = run_list};
}

}  // namespace gauntlet::cli

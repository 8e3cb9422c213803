#include <unistd.h>

#include "base/installation.hpp"
#include "base/printable.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "package/package.hpp"
#include "report/table.hpp"
#include "report/terminal.hpp"

namespace gauntlet {
namespace {

ExitCode run_list() {
  std::vector<std::vector<Cell>> rows;
  const TempDir scratch;
  for (const std::string& name : bundled_problems()) {
    const Problem problem = load_problem(data_folder() / "cases" / name, scratch.path());
    std::vector<std::string> groups;
    for (const Group& group : problem.groups) {
      if (group.points > 0) groups.push_back(group.name + " " + format_number(group.points));
    }
    rows.push_back({{name, Ink::bold},
                    {format_number(problem.limits.time_seconds) + " s"},
                    {format_number(problem.limits.memory_mib) + " MiB"},
                    {join(groups, ", ")}});
  }
  print(format_table({{"Problem"}, {"Time", true}, {"Memory", true}, {"Groups and points"}},
                     std::move(rows), wants_colour(STDOUT_FILENO)));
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

}  // namespace gauntlet

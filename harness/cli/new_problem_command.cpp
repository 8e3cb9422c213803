#include <fmt/core.h>

#include <memory>

#include "author/scaffold/new_problem.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::cli {
namespace {

ExitCode run_new_problem(const std::string& name) {
  const std::vector<std::string> files = author::write_new_problem(name);
  print(printable(fmt::format(
      "Wrote a working problem to {}:\n  {}\nCheck it, now and after each change, with: {}\n", name,
      join(files, "\n  "), shell_words({"gauntlet", "verify", name}))));
  return kAllWell;
}

}  // namespace

CommandLine new_problem_command() {
  const auto name = std::make_shared<std::string>();
  return {.name = "new problem",
          .summary = "Start a problem of your own from a small working one",
          .examples = {"gauntlet new problem best-run && gauntlet verify best-run"},
          .options = {{"NAME", "", "The folder to write", name.get(), true}},
          .run = [name] { return run_new_problem(*name); }};
}

}  // namespace gauntlet::cli

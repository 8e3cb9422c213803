#include <fmt/core.h>

#include <memory>
#include <random>

#include "cli/case_outputs.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/shared_options.hpp"
#include "judge/cases/lock.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::cli {
namespace {

struct GenerateArguments {
  std::string problem;
  std::string out;
  bool lock = false;
  std::optional<std::int64_t> count;
  SharedOptions shared;
};

void check_generate_usage(const GenerateArguments& arguments) {
  const SharedOptions& shared = arguments.shared;
  if (arguments.out.empty() && !arguments.lock) {
    throw InputError("", "there is nowhere to write the cases", "Add --out DIR.");
  }
  if (arguments.lock && (shared.seed || !shared.groups.empty() || !shared.cases.empty())) {
    throw InputError("--lock", "a lock holds all of the cases, without a seed",
                     "Leave out --seed, --count, --group and --case.");
  }
  if (arguments.count && shared.groups.size() != 1) {
    throw InputError("--count", "random cases come from one group", "Add --group NAME, once.");
  }
  if (arguments.count > 1'000'000) {
    throw InputError("--count", "the most is 1000000", "Ask for fewer at a time.");
  }
}

ExitCode run_generate(const GenerateArguments& arguments) {
  check_generate_usage(arguments);
  const SharedOptions& shared = arguments.shared;
  Store store;
  Problem problem = shared.load(arguments.problem, store);
  std::optional<std::string> seed = shared.seed;
  if (arguments.count) {
    problem = judge::random_cases(std::move(problem), shared.groups.front(),
                                  static_cast<std::size_t>(*arguments.count));
    if (!seed) seed = std::to_string(std::random_device()());
  }
  const auto resources = shared.open_resources(store, {problem});
  // Cases to hand out must not be those of an exam that has the same seed.
  const auto used_seed = arguments.count ? std::optional("more " + seed.value_or("")) : seed;
  const Suite suite = judge::build_suite(*resources, problem, used_seed, show_progress);

  if (!arguments.out.empty()) {
    write_case_files(problem, suite.problem, arguments.out);
    Problem written = suite.problem;
    std::erase_if(written.groups, std::not_fn(&Group::has_data_cases));
    print(printable(fmt::format("Wrote {} in {} to {}{}\n", plural(count_cases(written), "case"),
                                plural(written.groups.size(), "group"), arguments.out,
                                seed ? " with seed " + *seed : "")));
  }
  if (arguments.lock) {
    judge::write_lock(suite);
    print(printable(fmt::format("Locked {} in {}\n", plural(count_cases(suite.problem), "case"),
                                judge::lock_file(suite.problem).string())));
  }
  return kAllWell;
}

}  // namespace

CommandLine generate_command() {
  const auto arguments = std::make_shared<GenerateArguments>();
  CommandLine command{
      .name = "generate",
      .summary = "Write a problem's cases, with their answers",
      .examples = {"gauntlet generate rooks --out cases",
                   "gauntlet generate rooks --out exam --seed 'our secret'",
                   "gauntlet generate rooks --out stress --group small --count 100"},
      .options = {{"PROBLEM", "", "A bundled problem's name, or a folder or package",
                   &arguments->problem, true},
                  {"--out", "DIR", "Write DIR/GROUP/CASE.in and .ans", &arguments->out},
                  {"--count", "N", "Write N new random cases of one --group", &arguments->count},
                  {"--lock", "", "Record the cases' hashes in gauntlet.lock", &arguments->lock}},
      .run = [arguments] { return run_generate(*arguments); }};
  arguments->shared.declare(command,
                            {"--seed", "--group", "--case", "--jobs", "--isolation", "--plain"});
  return command;
}

}  // namespace gauntlet::cli

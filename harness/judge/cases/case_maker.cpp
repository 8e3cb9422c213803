#include "judge/cases/case_maker.hpp"

#include <fmt/core.h>

#include "compile/trusted_run.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::judge {
namespace {

constexpr int kValidInput = 42;
constexpr int kInvalidInput = 43;

std::string written_file(const exec::Run& run, const std::string& name, const char* key) {
  auto written = run.read_file(name, compile::kRoomyScratchBytes);
  if (written) return std::move(*written);
  throw InputError(name, "the reference did not write this file",
                   fmt::format("With '{}', it must use the files as a submission does.", key));
}

void check_ending(const Case& test, const compile::Program& reference, const exec::Command& command,
                  const exec::RunFacts& facts) {
  const ExitRule& rule = test.want.exit;
  const bool exited = facts.ending == exec::Ending::exited;
  if (exited && (rule.kind == ExitRule::Kind::reference || rule.allows(facts.code))) return;
  if (exited && rule != ExitRule{}) {
    throw InputError(
        reference.name,
        fmt::format("the reference exited with {}, which 'exit' does not allow", facts.code),
        "Correct the reference, or the case.");
  }
  exec::Command shown = command;
  if (!test.run.shell_line.empty()) shown.arguments.clear();
  std::vector<Diagnostic> faults =
      compile::program_failure("reference", reference, shown, facts).diagnostics();
  if (exited) faults.front().remedy += " If that exit code is right, give the case an 'exit'.";
  throw InputError(faults);
}

}  // namespace

std::vector<std::string> generator_arguments(const GeneratorCall& call, const Bounds& bounds,
                                             std::uint64_t seed) {
  std::vector<std::string> arguments = call.arguments;
  for (std::string& word : arguments) {
    word = replace_all(word, "{seed}", std::to_string(seed));
    for (const auto& [name, value] : bounds) word = replace_all(word, "{" + name + "}", value);
  }
  if (arguments != call.arguments) return arguments;
  for (const std::string& bound : bound_arguments(bounds)) arguments.push_back(bound);
  arguments.push_back("seed=" + std::to_string(seed));
  return arguments;
}

std::string output_file_of(const Invocation& run) {
  return run.file_io.empty() ? "" : run.file_io + ".out";
}

std::string CaseMaker::generate(const GeneratorCall& call, const Bounds& bounds,
                                std::uint64_t seed) {
  const compile::Program generator =
      resources_.builder.build_trusted(problem_.generators.at(call.generator));
  const exec::Command command =
      compile::trusted_command(generator, generator_arguments(call, bounds, seed));
  compile::Captured run = compile::capture(resources_.sandbox, command);
  if (run.facts.exited_with(0)) return std::move(run.output);
  throw compile::program_failure("generator", generator, command, run.facts);
}

std::optional<std::string> CaseMaker::find_fault(const Content& input, const Bounds& bounds) {
  for (const fs::path& path : problem_.validators) {
    const compile::Program validator = resources_.builder.build_trusted(path);
    exec::Command command = compile::trusted_command(validator, bound_arguments(bounds));
    command.input = input;
    const compile::Captured run = compile::capture(resources_.sandbox, command);
    if (run.facts.exited_with(kValidInput)) continue;
    if (!run.facts.exited_with(kInvalidInput)) {
      throw compile::program_failure("validator (which must exit with 42 or 43)", validator,
                                     command, run.facts);
    }
    const std::string reason = excerpt(trim(run.facts.error_output + run.output), 500);
    return reason.empty() ? path.filename().string() + " gave no reason" : reason;
  }
  return std::nullopt;
}

std::string CaseMaker::solve(const Invocation& run, const Content& input) {
  return solve(Case{.run = run, .want = {.exit = problem_.defaults.want.exit}}, input).output;
}

Solved CaseMaker::solve(const Case& test, const Content& input) {
  if (problem_.reference.empty()) {
    throw InputError(problem_.file, "there is no reference solution to write answers",
                     "Name one under 'reference' in gauntlet.yaml.");
  }
  const compile::Program reference =
      resources_.builder.build_trusted(problem_.reference, &problem_);
  exec::Command command = compile::trusted_command(reference);
  compile::add_invocation(command, test.run, input);
  Solved solved;
  compile::with_retries([&] {
    const auto run = resources_.sandbox.start(command);
    const std::string output = read_all(*run);
    const exec::RunFacts facts = run->finish();
    compile::check_machine(facts);
    check_ending(test, reference, command, facts);
    solved = {.output = compile::with_usual_name(output, reference, test.run, facts),
              .errors = compile::with_usual_name(facts.error_output, reference, test.run, facts),
              .exit_code = facts.code};
    if (!test.run.file_io.empty()) {
      solved.output = written_file(*run, output_file_of(test.run), "file_io");
    }
    for (const std::string& name : test.origin.needs_writes) {
      solved.writes.push_back(written_file(*run, name, "writes"));
    }
  });
  return solved;
}

}  // namespace gauntlet::judge

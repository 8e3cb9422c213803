#include "judge/cases/case_maker.hpp"

#include "compile/trusted_run.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::judge {
namespace {

constexpr int kValidInput = 42;
constexpr int kInvalidInput = 43;

std::string output_of(compile::Resources& resources, const std::string& role,
                      const compile::Program& program, const Invocation& how,
                      const Content& input) {
  exec::Command command = compile::trusted_command(program);
  compile::add_invocation(command, how, input);
  compile::Captured run = compile::capture(resources.sandbox, command, output_file_of(how));
  if (!run.facts.exited_with(0)) throw compile::program_failure(role, program, command, run.facts);
  return std::move(run.output);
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
  return output_of(resources_, "generator",
                   resources_.builder.build_trusted(problem_.generators.at(call.generator)),
                   {.arguments = generator_arguments(call, bounds, seed)}, {});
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
  if (problem_.reference.empty()) {
    throw InputError(problem_.file, "there is no reference solution to write answers",
                     "Name one under 'reference' in gauntlet.yaml.");
  }
  return output_of(resources_, "reference",
                   resources_.builder.build_trusted(problem_.reference, &problem_), run, input);
}

}  // namespace gauntlet::judge

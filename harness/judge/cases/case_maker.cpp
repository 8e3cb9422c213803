#include "judge/cases/case_maker.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "compile/trusted_run.hpp"
#include "exec/sandbox/child_process.hpp"
#include "support/hash.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::judge {
namespace {

constexpr int kValidInput = 42;
constexpr int kInvalidInput = 43;
constexpr int kTestlibFailure = 3;

bool is_testlib_validator(const source::Sources& sources) {
  return std::ranges::any_of(sources.files, [](const auto& file) {
    return fs::path(file.first).filename() != "testlib.h" &&
           contains(file.second, "registerValidation");
  });
}

// testlib takes the two names that Polygon gives to a test as options.
std::vector<std::string> validator_arguments(const Bounds& bounds, bool is_testlib) {
  std::vector<std::string> arguments = bound_arguments(bounds);
  for (const std::string name : {"testset", "group"}) {
    if (!is_testlib || !bounds.contains(name)) continue;
    arguments.insert(arguments.end(), {"--" + name, bounds.at(name)});
  }
  return arguments;
}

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

// The answer of a case whose interactor leaves the verdict to a checker: what it writes after it
// has talked to the reference.
std::string written_by_interactor(compile::Resources& resources, const Case& test,
                                  const compile::Program& reference, const Content& input) {
  const compile::Program interactor =
      resources.builder.build_trusted(test.check.checker.value().program);
  exec::Command asking = compile::trusted_command(interactor, {"input", "output"});
  exec::Command answering = compile::trusted_command(reference);
  asking.files["input"] = input;
  compile::add_invocation(answering, test.run, {});
  exec::Pipe questions = exec::pipe_between(asking, answering);
  exec::Pipe replies = exec::pipe_between(answering, asking);
  asking.may_close_output = true;
  const auto asker = resources.sandbox.start(asking);
  const auto answerer = resources.sandbox.start(answering);
  questions.writer.reset();
  replies.writer.reset();
  const exec::RunFacts answered = answerer->finish();
  const exec::RunFacts asked = asker->finish();
  compile::check_machine(answered);
  compile::check_machine(asked);
  check_ending(test, reference, answering, answered);
  if (!asked.exited_with(0)) {
    throw compile::program_failure("interactor", interactor, asking, asked);
  }
  return asker->read_file("output", compile::kRoomyScratchBytes).value_or("");
}

}  // namespace

std::vector<std::string> generator_arguments(const GeneratorCall& call, const Bounds& bounds,
                                             std::uint64_t seed) {
  std::vector<std::string> arguments = call.arguments;
  if (call.as_written) return arguments;
  for (std::string& word : arguments) {
    word = replace_all(word, "{seed}", std::to_string(seed));
    for (const auto& [name, value] : bounds) word = replace_all(word, "{" + name + "}", value);
  }
  if (arguments != call.arguments) return arguments;
  for (const std::string& bound : bound_arguments(bounds)) arguments.push_back(bound);
  arguments.push_back("seed=" + std::to_string(seed));
  return arguments;
}

bool needs_valid_input(const Case& test) {
  const ExitRule& exit = test.want.exit;
  return !test.origin.lacks_input && !test.origin.was_validated &&
         (exit.kind == ExitRule::Kind::reference || exit.allows(0));
}

// A teacher's validator may know rules that the description does not, so it picks the input.
std::string CaseMaker::generate_described(std::vector<std::string> arguments, const Bounds& bounds,
                                          std::uint64_t seed) {
  constexpr int kMostTries = 200;
  constexpr int kTriesForSizes = 50;
  if (problem_.validators.empty()) return description_->generate(arguments, bounds, seed);
  for (int tried = 1;; ++tried) {
    Content input = Content::of_text(description_->generate(arguments, bounds, seed));
    const auto fault = ask_validators(input, bounds);
    if (!fault) return std::move(input.text);
    if (tried == kMostTries) {
      throw InputError(Diagnostic{
          .file = problem_.file,
          .line = problem_.input_line,
          .cause = fmt::format("the validator rejects {} inputs of the description in a row: {}",
                               kMostTries, *fault),
          .remedy = "State that rule in the description, or write a generator."});
    }
    seed = Key().add("try again").add(std::to_string(seed)).number();
    // That rule may need other sizes.
    if (tried != kTriesForSizes) continue;
    std::erase_if(arguments, [](const std::string& word) { return word.starts_with("sizes="); });
  }
}

std::string CaseMaker::generate(const GeneratorCall& call, const Bounds& bounds, std::uint64_t seed,
                                std::string* answer) {
  if (problem_.is_described(call)) return generate_described(call.arguments, bounds, seed);
  const compile::Program generator =
      resources_.builder.build_trusted(problem_.generators.at(call.generator));
  exec::Command command =
      compile::trusted_command(generator, generator_arguments(call, bounds, seed));
  command.input = call.input;
  command.files.insert(call.given.begin(), call.given.end());
  // Only the ends of standard error are kept, so an answer goes to a file.
  if (call.writes_answer) compile::add_shell_line(command, "exec {program} 2>answer");
  std::optional<std::string> input;
  compile::with_retries([&] {
    const auto run = resources_.sandbox.start(command);
    input = read_all(*run);
    const exec::RunFacts facts = run->finish();
    compile::check_machine(facts);
    if (!facts.exited_with(0)) {
      throw compile::program_failure("generator", generator, command, facts);
    }
    if (!call.file.empty()) input = run->read_file(call.file, compile::kRoomyScratchBytes);
    if (call.writes_answer && answer != nullptr) {
      *answer = run->read_file("answer", compile::kRoomyScratchBytes).value_or("");
    }
  });
  if (input) return std::move(*input);
  throw InputError(generator.name, fmt::format("the generator did not write '{}'", call.file),
                   "Use a package that holds its tests.");
}

std::optional<std::string> CaseMaker::find_fault(const Content& input, const Bounds& bounds) {
  if (description_) {
    const auto fault = input.file.empty() ? description_->find_fault(input.text, bounds)
                                          : description_->find_fault(input.read(), bounds);
    if (fault) return fault->text();
  }
  return ask_validators(input, bounds);
}

std::optional<std::string> CaseMaker::ask_validators(const Content& input, const Bounds& bounds) {
  for (const fs::path& path : problem_.validators) {
    const compile::Program validator = resources_.builder.build_trusted(path);
    const bool is_testlib = is_testlib_validator(resources_.builder.teacher_files().program(path));
    exec::Command command =
        compile::trusted_command(validator, validator_arguments(bounds, is_testlib));
    command.input = input;
    const compile::Captured run = compile::capture(resources_.sandbox, command);
    if (run.facts.exited_with(kValidInput) || run.facts.exited_with(0)) continue;
    if (!run.facts.exited_with(kInvalidInput) && !run.facts.exited_with(kTestlibFailure)) {
      throw compile::program_failure("validator (which must exit with 42 or 43, or with 0 or 3)",
                                     validator, command, run.facts);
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
    if (test.check.checker && !test.check.checker->then.empty()) {
      solved.output = written_by_interactor(resources_, test, reference, input);
      return;
    }
    const auto run = resources_.sandbox.start(command);
    const std::string output = read_all(*run);
    const exec::RunFacts facts = run->finish();
    compile::check_machine(facts);
    check_ending(test, reference, command, facts);
    solved = {.output = compile::with_usual_name(output, reference, test.run, facts),
              .errors = compile::with_usual_name(facts.error_output, reference, test.run, facts),
              .exit_code = facts.code};
    if (!test.run.file_io.output.empty()) {
      solved.output = written_file(*run, test.run.file_io.output, "file_io");
    }
    for (const std::string& name : test.origin.needs_writes) {
      solved.writes.push_back(written_file(*run, name, "writes"));
    }
  });
  return solved;
}

}  // namespace gauntlet::judge

#include "judge/check.hpp"

#include "base/printable.hpp"
#include "base/text.hpp"
#include "compare/compare.hpp"
#include "program/trusted_run.hpp"

namespace gauntlet {
namespace {

constexpr std::size_t kLongestCheckerMessage = 1000;

Assessment accepted(double credit, std::string_view message) {
  return {.verdict = Verdict::AC, .credit = credit, .message = std::string(trim(message))};
}

Assessment rejected(std::string_view message) {
  message = trim(message);
  return {.verdict = Verdict::WA,
          .credit = 0,
          .message = message.empty() ? "the checker rejected the output" : std::string(message)};
}

std::optional<double> fraction_in(std::string_view text) {
  const auto fraction = parse_number(trim(text));
  return fraction && *fraction >= 0 && *fraction <= 1 ? fraction : std::nullopt;
}

// Both give nothing where the checker did not keep to its convention.
std::optional<Assessment> icpc_assessment(const Run& run, const RunFacts& facts) {
  const auto feedback = [&](const char* name) {
    return run.read_file(fs::path("feedback") / name, kLongestCheckerMessage);
  };
  const std::string message =
      feedback("teammessage.txt")
          .value_or(feedback("judgemessage.txt")
                        .value_or(excerpt(facts.error_output, kLongestCheckerMessage)));
  if (facts.exited_with(43)) return rejected(message);
  const auto credit = fraction_in(feedback("score_multiplier.txt").value_or("1"));
  if (!facts.exited_with(42) || !credit) return std::nullopt;
  return accepted(*credit, message);
}

std::optional<Assessment> testlib_assessment(const RunFacts& facts) {
  if (facts.ending != Ending::exited) return std::nullopt;
  const std::string message = excerpt(facts.error_output, kLongestCheckerMessage);
  constexpr int kPoints = 7;
  if (facts.code == 0) return accepted(1, "");
  // Wrong answer, wrong format, extra output, and output that ends early.
  if (has(std::vector{1, 2, 4, 8}, facts.code)) return rejected(message);
  const std::vector<std::string> words = split_words(message);
  if (facts.code != kPoints || words.size() < 2 || words[0] != "points") return std::nullopt;
  const auto credit = fraction_in(words[1]);
  if (!credit) return std::nullopt;
  return *credit > 0 ? accepted(*credit, message) : rejected(message);
}

Assessment run_checker(Workshop& workshop, const Checker& checker, const TestCase& test,
                       const Content& output) {
  const Program program = workshop.builder.build_trusted(checker.program);
  const bool icpc = checker.convention == CheckerConvention::icpc;
  std::vector<std::string> arguments = {"input", icpc ? "answer" : "output",
                                        icpc ? "feedback/" : "answer"};
  arguments.insert(arguments.end(), checker.arguments.begin(), checker.arguments.end());
  Command command = trusted_command(program, arguments);
  command.files = {{"input", test.input}, {"answer", test.answer}, {"feedback/.keep", {}}};
  (icpc ? command.input : command.files["output"]) = output;

  Run run = workshop.sandbox.start(command);
  const RunFacts facts = run.finish();
  check_machine(facts);
  if (auto assessment = icpc ? icpc_assessment(run, facts) : testlib_assessment(facts)) {
    return *assessment;
  }
  return {.verdict = Verdict::JE,
          .credit = 0,
          .message = program_failure("checker", program, command, facts).what()};
}

}  // namespace

Assessment compare_output(const Problem& problem, const TestCase& test, ByteSource& output) {
  auto mismatch = compare(output, test.answer, problem.comparison);
  if (!mismatch) return {};
  return {Verdict::WA, 0, std::move(mismatch->message), std::move(mismatch->difference)};
}

Assessment check_output(Workshop& workshop, const Problem& problem, const TestCase& test,
                        const Content& output) {
  if (!problem.checker) return compare_output(problem, test, *output.open());
  Assessment assessment;
  with_retries([&] { assessment = run_checker(workshop, *problem.checker, test, output); });
  return assessment;
}

}  // namespace gauntlet

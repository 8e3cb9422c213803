#include "judge/check.hpp"

#include "compare/compare.hpp"
#include "judge/checker.hpp"
#include "program/trusted_run.hpp"

namespace gauntlet {

Assessment compare_output(const Problem& problem, const TestCase& test, ByteSource& output) {
  auto mismatch =
      compare(output, test.answer, options_of(test).comparison.value_or(problem.comparison));
  if (!mismatch) return {};
  return {Verdict::WA, 0, std::move(mismatch->message), std::move(mismatch->difference)};
}

Assessment check_output(Workshop& workshop, const Problem& problem, const TestCase& test,
                        const Content& output) {
  if (!problem.checker) return compare_output(problem, test, *output.open());
  Assessment assessment;
  const CheckerCall call(workshop, *problem.checker, test);
  const Command command = call.command(test.input, &output);
  with_retries([&] {
    Run run = workshop.sandbox.start(command);
    const RunFacts facts = run.finish();
    assessment = call.assess(command, run, facts);
  });
  return assessment;
}

}  // namespace gauntlet

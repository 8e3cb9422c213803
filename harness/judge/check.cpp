#include "judge/check.hpp"

#include "compile/trusted_run.hpp"
#include "judge/checker.hpp"
#include "judge/compare/compare.hpp"

namespace gauntlet::judge {

Assessment compare_output(const Problem& problem, const TestCase& test, ByteSource& output) {
  auto mismatch =
      compare(output, test.answer, options_of(test).comparison.value_or(problem.comparison));
  if (!mismatch) return {};
  return {Verdict::WA, 0, std::move(mismatch->message), std::move(mismatch->difference)};
}

Assessment check_output(compile::Resources& resources, const Problem& problem, const TestCase& test,
                        const Content& output) {
  if (!problem.checker) return compare_output(problem, test, *output.open());
  Assessment assessment;
  const CheckerCall call(resources, *problem.checker, test);
  const exec::Command command = call.command(test.input, &output);
  compile::with_retries([&] {
    exec::Run run = resources.sandbox.start(command);
    const exec::RunFacts facts = run.finish();
    assessment = call.assess(command, run, facts);
  });
  return assessment;
}

}  // namespace gauntlet::judge

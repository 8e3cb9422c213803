#include "judge/check.hpp"

#include "compile/trusted_run.hpp"
#include "judge/checker.hpp"
#include "judge/compare/compare.hpp"

namespace gauntlet::judge {

Assessment compare_output(const Case& test, ByteSource& output) {
  const Comparison& rules = test.check.comparison;
  auto mismatch = test.want.output_rule
                      ? check_text(read_all(output), *test.want.output_rule, rules, "the output")
                      : compare(output, test.want.output, rules);
  if (!mismatch) return {};
  return {Verdict::WA, 0, std::move(mismatch->message), std::move(mismatch->difference)};
}

Assessment check_output(const Context& context, const Case& test, const Content& output,
                        const compile::Program* submission) {
  if (!asks_checker(test)) return compare_output(test, *output.open());
  Assessment assessment;
  const CheckerCall call(context, test, submission);
  const exec::Command command = call.command(test.run.input, &output);
  compile::with_retries([&] { assessment = call.hear(command, *context.executor.start(command)); });
  return assessment;
}

}  // namespace gauntlet::judge

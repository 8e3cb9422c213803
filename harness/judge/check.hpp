// Decides whether an output is right, by comparison or with the problem's checker.
#pragma once

#include <optional>
#include <string>

#include "judge/context.hpp"
#include "model/result.hpp"

namespace gauntlet::judge {

struct Assessment {
  Verdict verdict = Verdict::AC;  // AC, WA, or JE where the checker failed
  double credit = 1;
  std::string message;
  std::optional<Difference> difference;
  std::string judge_message;
};

// A case's own rule for the output takes the place of the problem's checker.
inline bool asks_checker(const Case& test) { return test.check.checker && !test.want.output_rule; }

// For a case that asks no checker: judges the output while it is being written.
Assessment compare_output(const Case& test, ByteSource& output);

// `submission` wrote the output, if any did.
Assessment check_output(const Context& context, const Case& test, const Content& output,
                        const compile::Program* submission = nullptr);

}  // namespace gauntlet::judge

// Decides whether an output is right, by comparison or with the problem's checker.
#pragma once

#include <optional>
#include <string>

#include "compile/resources.hpp"
#include "judge/cases/suite.hpp"
#include "model/result.hpp"

namespace gauntlet::judge {

struct Assessment {
  Verdict verdict = Verdict::AC;  // AC, WA, or JE where the checker failed
  double credit = 1;
  std::string message;
  std::optional<Difference> difference;
  std::string judge_message;
};

// For a problem without a checker: judges the output while it is being written.
Assessment compare_output(const Problem& problem, const TestCase& test, ByteSource& output);

Assessment check_output(compile::Resources& resources, const Problem& problem, const TestCase& test,
                        const Content& output);

}  // namespace gauntlet::judge

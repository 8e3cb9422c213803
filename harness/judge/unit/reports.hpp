// Reads what a runner has written to kUnitReportFile, after the secret line.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/unit/frameworks.hpp"
#include "model/verdict.hpp"
#include "support/error.hpp"

namespace gauntlet::judge {

struct TestOutcome {
  Verdict verdict = Verdict::AC;
  double credit = 1;
  std::string message;
};

// The first line is one of these statuses, and the other lines explain it:
//   passed
//   failed     an assertion did not hold
//   crashed    an exception or an exit ended the test
//   late       the test's own timeout passed
//   skipped    the text is the reason
//   missing    a line with the name that is not defined, and a line with those that are
//   scored X   the test gave this share of its weight
//   broken     the teacher's test is at fault
// Any other text is no report.
std::optional<TestOutcome> read_outcome(std::string_view report);

struct Listing {
  std::vector<ListedTest> tests;
  std::optional<Diagnostic> fault;  // its file is a name in the runner's working folder
};

// Reads lines whose fields are separated by tabs, and ignores lines of other kinds:
//   test   ID  NAME  WEIGHT  ALIAS...
//   fault  FILE  LINE  CAUSE  REMEDY
// Where some tests have a weight, the others get 0, as they do on Gradescope.
Listing read_listing(std::string_view text);

}  // namespace gauntlet::judge

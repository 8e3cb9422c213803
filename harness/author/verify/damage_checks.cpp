#include "author/verify/checks.hpp"

#include <fmt/core.h>

#include <functional>

#include "author/verify/damage.hpp"
#include "author/verify/placed_case.hpp"
#include "judge/cases/case_maker.hpp"
#include "judge/check.hpp"
#include "support/text.hpp"

namespace gauntlet::author {
namespace {

constexpr std::size_t kCasesToDamage = 8;
constexpr std::size_t kLargestTextToDamage = 16 * kMebibyte;

// A validator or a checker.
struct Guard {
  std::string role;
  std::string file;
  std::string remedy;
  const Content& (*text)(const Case&);  // what it guards
  std::function<bool(const PlacedCase&, const Content&)> accepts;
};

struct DamageOutcome {
  std::size_t tried = 0;
  bool rejected = false;
  std::vector<Diagnostic> failures;
};

// A damaged text can still be valid by chance, so one rejection is enough. The other cases are
// tried too, because the program must not crash on any of them.
DamageOutcome try_damage(const Guard& guard, const Damage& damage,
                         const std::vector<PlacedCase>& cases) {
  DamageOutcome outcome;
  for (const PlacedCase& placed : cases) {
    const std::string text = guard.text(*placed.test).read(kLargestTextToDamage);
    const std::optional<std::string> damaged = damage.apply(text);
    if (!damaged || text.size() == kLargestTextToDamage) continue;
    ++outcome.tried;
    try {
      if (!guard.accepts(placed, Content::of_text(*damaged))) outcome.rejected = true;
    } catch (const InputError& error) {
      outcome.failures = error.diagnostics();
      for (Diagnostic& failure : outcome.failures) {
        failure.cause =
            fmt::format("given {} ({}), {}", damage.description, placed.label(), failure.cause);
      }
      break;
    }
  }
  return outcome;
}

// Patterns, `ending` and `numbers` are meant to let other text pass.
bool judges_whole_output(const Case& test) {
  const CompareMode mode = test.check.comparison.mode;
  return !test.want.output_rule && (test.check.checker || !allows_prompts(mode));
}

Check check_guard(compile::Resources& resources, const Guard& guard,
                  const std::vector<Damage>& damages, const std::vector<PlacedCase>& cases) {
  std::vector<DamageOutcome> outcomes(damages.size());
  resources.workers.for_each(
      damages.size(), [&](std::size_t i) { outcomes[i] = try_damage(guard, damages[i], cases); });

  Check check{.name = guard.role};
  std::size_t tried = 0;
  for (std::size_t i = 0; i < damages.size(); ++i) {
    const DamageOutcome& outcome = outcomes[i];
    tried += outcome.tried;
    check.errors.insert(check.errors.end(), outcome.failures.begin(), outcome.failures.end());
    if (outcome.tried == 0 || outcome.rejected || !outcome.failures.empty()) continue;
    (damages[i].never_valid ? check.errors : check.warnings)
        .push_back({.file = guard.file,
                    .cause = fmt::format("the {} accepts {}", guard.role, damages[i].description),
                    .remedy = guard.remedy});
  }
  check.summary = fmt::format("tried on {} from {}", plural(tried, "damaged text"),
                              plural(cases.size(), "case"));
  return check;
}

}  // namespace

Check check_validator(compile::Resources& resources, const Suite& suite) {
  const Problem& problem = suite.problem;
  std::vector<PlacedCase> cases = placed_cases(suite);
  std::erase_if(cases, [](const PlacedCase& placed) { return placed.test->origin.lacks_input; });
  if (cases.empty()) return skipped_check("validator", "no case has an input");
  if (problem.validators.empty()) {
    // It lets through only what the teacher wrote that it should.
    if (!problem.input.empty()) {
      return {.name = "validator", .summary = "made from the description"};
    }
    Check check = skipped_check("validator", "there is none");
    check.warnings.push_back({.file = problem.file,
                              .cause = "no validator checks the inputs",
                              .remedy = "Describe the input under 'input', or add a validator."});
    return check;
  }
  judge::CaseMaker maker(resources, problem);
  const Guard validator{
      .role = "validator",
      .file = problem.validators.front(),
      .remedy = "Check every token, every space and the end of the input; exit with 43 on a fault.",
      .text = [](const Case& test) -> const Content& { return test.run.input; },
      .accepts =
          [&](const PlacedCase& placed, const Content& input) {
            return !maker.find_fault(input, placed.group->bounds);
          }};
  return check_guard(resources, validator, input_damages(), spread_sample(cases, kCasesToDamage));
}

Check check_checker(compile::Resources& resources, const Suite& suite) {
  const Problem& problem = suite.problem;
  if (problem.defaults.check.drives_submission()) {
    return skipped_check("checker", "it runs only together with a submission");
  }
  const std::string file = problem.checker() ? problem.checker()->program : problem.file;
  const judge::Context context = judge::context_for(resources, problem.defaults.check);
  const Guard checker{
      .role = "checker",
      .file = file,
      .remedy = "Reject output that ends early, goes on too long or is not what was asked for.",
      .text = [](const Case& test) -> const Content& { return test.want.output; },
      .accepts =
          [&](const PlacedCase& placed, const Content& output) {
            const judge::Assessment assessment = judge::check_output(context, *placed.test, output);
            if (assessment.verdict == Verdict::JE) {
              throw InputError(file, assessment.message,
                               "Students' programs print anything: reject it instead of failing.");
            }
            return assessment.verdict == Verdict::AC && assessment.credit == 1;
          }};

  std::vector<PlacedCase> cases = placed_cases(suite);
  std::erase_if(cases, [](const PlacedCase& placed) { return !judges_whole_output(*placed.test); });
  if (cases.empty()) return skipped_check("checker", "no case compares a whole output");
  // An answer file may hold notes for the checker, and then it is no output to start from.
  cases = spread_sample(cases, kCasesToDamage);
  std::erase_if(cases, [&](const PlacedCase& placed) {
    return judge::check_output(context, *placed.test, placed.test->want.output).verdict !=
           Verdict::AC;
  });
  if (cases.empty()) return skipped_check("checker", "it takes no answer file as an output");
  return check_guard(resources, checker, output_damages(), cases);
}

}  // namespace gauntlet::author

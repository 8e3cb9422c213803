#include <fmt/core.h>

#include <algorithm>

#include "author/verify/checks.hpp"
#include "author/verify/placed_case.hpp"
#include "formats/icpc/icpc.hpp"
#include "judge/examples.hpp"
#include "model/problem.hpp"
#include "render/details.hpp"

namespace gauntlet::author {
namespace {

constexpr double kExpectedScoreSlack = 0.00501;

struct CaseOutcome {
  PlacedCase placed;
  const CaseResult* result;
};

// `result` has every case of the suite.
std::vector<CaseOutcome> outcomes_under(const formats::Expectation& expected, const Suite& suite,
                                        const formats::PackageChecks& package,
                                        const Result& result) {
  std::vector<CaseOutcome> outcomes;
  for (std::size_t g = 0; g < suite.problem.groups.size(); ++g) {
    const Group& group = suite.problem.groups[g];
    for (std::size_t i = 0; i < group.cases.size(); ++i) {
      const PlacedCase placed{&group, &group.cases[i]};
      if (!formats::applies_to(expected, package.cases.at(placed.label()))) continue;
      outcomes.push_back({placed, &result.groups[g].cases[i]});
    }
  }
  return outcomes;
}

// The format has no names for MLE and OLE.
std::string verdict_choice(const std::vector<Verdict>& verdicts) {
  std::vector<std::string> names;
  for (const Verdict verdict : verdicts) {
    if (verdict != Verdict::MLE && verdict != Verdict::OLE) names.push_back(name_of(verdict));
  }
  return join(names, " or ");
}

// Compares the results of one example submission with what the package expects of it.
class ExampleAudit {
 public:
  ExampleAudit(const Suite& suite, const formats::PackageChecks& package,
               const JudgedSolution& example, const Result& every_case, Check& check)
      : suite_(suite),
        package_(package),
        example_(example),
        every_case_(every_case),
        check_(check) {}

  void hold_against(const formats::Expectation& expected) {
    const std::vector<CaseOutcome> outcomes =
        outcomes_under(expected, suite_, package_, every_case_);
    if (outcomes.empty()) {
      return fail(expected, fmt::format("'{}' matches no case", expected.cases));
    }
    const auto gets = [](const std::vector<Verdict>& verdicts) {
      return [&verdicts](const CaseOutcome& outcome) {
        return has(verdicts, outcome.result->verdict);
      };
    };
    const std::string where = expected.cases.empty() ? "" : " of " + expected.cases;
    if (!expected.required.empty() && std::ranges::none_of(outcomes, gets(expected.required))) {
      fail(expected, fmt::format("should get {} on some case{}, and does not",
                                 verdict_choice(expected.required), where));
    }
    const auto forbidden = std::ranges::find_if_not(outcomes, gets(expected.permitted));
    if (!expected.permitted.empty() && forbidden != outcomes.end()) {
      report_forbidden(expected, *forbidden);
    }
    const auto says = [&](const CaseOutcome& outcome) {
      return contains(outcome.result->message, expected.message) ||
             contains(outcome.result->judge_message, expected.message);
    };
    if (std::ranges::none_of(outcomes, says)) {
      fail(expected,
           fmt::format("should be told '{}' on some case{}, and is not", expected.message, where));
    }
    check_score(expected, outcomes);
  }

 private:
  Diagnostic finding(const formats::Expectation& expected, const std::string& cause) const {
    Diagnostic found = expected.place;
    found.cause = example_.name + ": " + cause;
    found.remedy = "Correct the submission, the cases, or what is expected of it.";
    return found;
  }
  void fail(const formats::Expectation& expected, const std::string& cause) {
    check_.errors.push_back(finding(expected, cause));
  }

  void report_forbidden(const formats::Expectation& expected, const CaseOutcome& outcome) {
    const CaseResult& result = *outcome.result;
    // Tools for the legacy version stop at the first failure, so its packages often fail later on
    // in other ways.
    const bool tolerable = package_.legacy && has(expected.required, every_case_.verdict);
    (tolerable ? check_.warnings : check_.errors)
        .push_back(finding(
            expected,
            fmt::format("may only get {}, but gets {} on {}{}", verdict_choice(expected.permitted),
                        name_of(result.verdict), outcome.placed.label(),
                        result.message.empty() ? "" : ": " + result.message)));
  }

  void check_score(const formats::Expectation& expected, const std::vector<CaseOutcome>& outcomes) {
    const Result& result = example_.result;
    double score = result.grade.score().value_or(0);
    if (expected.partial && score >= result.grade.max_score()) {
      fail(expected, "should score less than full marks");
    }
    if (expected.partial && score <= 0 && result.verdict != Verdict::AC) {
      fail(expected, "should be accepted in part, but scores nothing");
    }
    if (!expected.least_score || !expected.most_score) return;
    const auto check_one = [&](const std::string& where) {
      if (score >= *expected.least_score - kExpectedScoreSlack &&
          score <= *expected.most_score + kExpectedScoreSlack) {
        return;
      }
      const std::string most = *expected.most_score == *expected.least_score
                                   ? ""
                                   : " to " + format_number(*expected.most_score);
      fail(expected,
           fmt::format("should score {}{}{}, but scores {}", format_number(*expected.least_score),
                       most, where, format_number(score)));
    };
    if (expected.cases.empty() || formats::matches_glob(expected.cases, "secret")) {
      return check_one("");
    }
    for (const GroupResult& group : result.groups) {
      const auto is_inside = [&](const CaseOutcome& outcome) {
        return outcome.placed.group->name == group.name;
      };
      score = group.grade.score().value_or(0);
      if (std::ranges::any_of(outcomes, is_inside)) check_one(" in " + group.name);
    }
  }

  const Suite& suite_;
  const formats::PackageChecks& package_;
  const JudgedSolution& example_;
  const Result& every_case_;
  Check& check_;
};

struct JudgedExample {
  std::optional<JudgedSolution> solution;
  Check findings;
};

JudgedExample judge_example(compile::Resources& resources, const Suite& suite,
                            const formats::PackageChecks& package, const Suite& independent,
                            const formats::PackageChecks::Example& example, bool rerun) {
  JudgedExample judged;
  const auto skip = [&](const std::string& reason) {
    judged.findings.warnings.push_back({.file = example.name, .cause = "skipped: " + reason});
    return judged;
  };
  compile::Build build;
  try {
    build = judge::build_solution(resources, suite.problem, example.solution);
  } catch (const compile::MissingToolchain& error) {
    return skip(error.what());
  }
  if (!build.program && build.language.empty()) {
    return skip("its language is not in the table of languages");
  }
  const Result every_case =
      judge::judge(resources, independent, build, {.rerun = rerun, .all_cases = true});
  JudgedSolution& solution = judged.solution.emplace(
      JudgedSolution{example.name, example.solution, build.program.value_or(compile::Program{}),
                     judge::judge(resources, suite, build, {.all_cases = true})});
  if (every_case.verdict == Verdict::CE || every_case.verdict == Verdict::JE) {
    judged.findings.errors.push_back(
        {.file = example.name,
         .cause = fmt::format("gets {}: {}", name_of(every_case.verdict),
                              trim(every_case.message + "\n" + every_case.compiler_output)),
         .remedy = "Correct the submission, or the output validator."});
    return judged;
  }
  for (const CaseOutcome& outcome : outcomes_under({}, suite, package, every_case)) {
    if (render::is_failure(outcome.result->verdict)) {
      solution.caught_by.push_back(outcome.placed.label());
    }
  }
  ExampleAudit audit(suite, package, solution, every_case, judged.findings);
  for (const formats::Expectation& expected : example.expectations) audit.hold_against(expected);
  return judged;
}

// Whether it is too slow on some case even with the margin added to the limit.
bool misses_by_margin(compile::Resources& resources, double margin, const JudgedSolution& example,
                      const std::vector<CaseOutcome>& outcomes) {
  return std::ranges::any_of(outcomes, [&](const CaseOutcome& outcome) {
    Case lenient = *outcome.placed.test;
    lenient.limits.time_seconds *= margin;
    return outcome.result->verdict != Verdict::AC &&
           judge::judge_case(resources, example.program, lenient).verdict == Verdict::TLE;
  });
}

}  // namespace

Check check_package_submissions(compile::Resources& resources, const Suite& suite,
                                const formats::PackageChecks& package,
                                const judge::JudgeOptions& options,
                                std::vector<JudgedSolution>& judged) {
  const auto& examples = package.examples;
  Suite independent = suite;
  for (Group& group : independent.problem.groups) group.require_pass.clear();
  std::vector<JudgedExample> outcomes(examples.size());
  resources.workers.for_each(
      examples.size(), "judging submissions", options.progress, [&](std::size_t i) {
        outcomes[i] =
            judge_example(resources, suite, package, independent, examples[i], options.rerun);
      });

  Check check{.name = "solutions", .skipped = examples.empty()};
  for (JudgedExample& outcome : outcomes) {
    if (outcome.solution) judged.push_back(std::move(*outcome.solution));
    std::ranges::move(outcome.findings.errors, std::back_inserter(check.errors));
    std::ranges::move(outcome.findings.warnings, std::back_inserter(check.warnings));
  }
  for (const fs::path& program : package.unclassified) {
    check.warnings.push_back(
        {.file = program,
         .cause = "skipped: nothing is expected of it",
         .remedy = "Move it to a usual folder, or name it in submissions.yaml."});
  }
  check.summary = fmt::format("{} judged, {} skipped", plural(judged.size(), "submission"),
                              examples.size() - judged.size());
  return check;
}

// Timings differ between machines, so a margin that is missed here is only a warning.
Check check_package_timing(compile::Resources& resources, const Suite& suite,
                           const formats::PackageChecks& package,
                           const std::vector<JudgedSolution>& judged) {
  const double limit = suite.problem.defaults.limits.time_seconds;

  Check check{.name = "time-limit", .summary = format_number(limit, 3) + " s"};
  for (const JudgedSolution& example : judged) {
    const auto warn = [&](std::string cause) {
      check.warnings.push_back(
          {.file = example.name,
           .cause = std::move(cause),
           .remedy = "Change the limit or the cases, so that the machine does not matter."});
    };
    const auto declared =
        std::ranges::find(package.examples, example.name, &formats::PackageChecks::Example::name);
    for (const formats::Expectation& expected : declared->expectations) {
      const std::vector<CaseOutcome> outcomes =
          outcomes_under(expected, suite, package, example.result);
      const auto is_near = [&](const CaseOutcome& outcome) {
        return outcome.result->cpu_ms / 1000 * package.accept_margin >
               example.result.time_limit_seconds;
      };
      if (expected.sets_time_limit && std::ranges::any_of(outcomes, is_near)) {
        warn(fmt::format("is not {} times as fast as the limit",
                         format_number(package.accept_margin)));
      }
      const bool must_be_slow =
          expected.needs_time_margin && expected.required == std::vector{Verdict::TLE};
      if (must_be_slow && !example.caught_by.empty() &&
          !misses_by_margin(resources, package.time_margin, example, outcomes)) {
        warn(fmt::format("needs less than {} times the limit", format_number(package.time_margin)));
      }
    }
  }
  return check;
}

}  // namespace gauntlet::author

#include "author/verify/verify.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <functional>
#include <thread>

#include "author/verify/checks.hpp"
#include "author/verify/mutation.hpp"
#include "author/verify/solutions.hpp"
#include "author/verify/time_limit.hpp"
#include "judge/examples.hpp"
#include "judge/impossible_cases.hpp"
#include "support/text.hpp"

namespace gauntlet::author {
namespace {

using WallClock = std::chrono::system_clock;

class Verifier {
 public:
  Verifier(compile::Resources& resources, const VerifyOptions& options)
      : resources_(resources), options_(options) {}

  Verification run(const Problem& problem) {
    found_ = {.problem = problem.name, .seed = options_.seed};
    if (!attempt("cases", [&] { return build_cases(problem); })) return found_;
    if (const auto package = formats::package_checks_of(problem, resources_.store.scratch())) {
      return verify_package(*package);
    }
    const WallClock::time_point built = WallClock::now();

    attempt("lock", [&] { return check_against_lock(resources_, suite_); });
    attempt("duplicates", [&] { return check_duplicates(suite_); });
    attempt("answers", [&] { return check_answer_spread(suite_); });
    attempt("validator", [&] { return check_validator(resources_, suite_); });
    attempt("checker", [&] { return check_checker(resources_, suite_); });
    attempt("brute-force", [&] { return check_brute_force(resources_, suite_, options_.judging); });
    if (attempt("solutions", [&] {
          judge::derive_time_limit(resources_, suite_);
          found_.solutions = judge_solutions(resources_, suite_, options_.judging);
          return check_solutions(found_.solutions);
        })) {
      attempt("mistakes", [&] { return check_mistakes(suite_.problem, found_.solutions); });
      attempt("ladder", [&] { return check_ladder(found_.solutions); });
      attempt("time-limit", [&] {
        found_.timing = measure_timing(resources_, suite_, found_.solutions, options_.judging);
        return check_time_limit(suite_.problem, *found_.timing);
      });
      if (options_.mutate) attempt("mutation", [&] { return mutate_and_check(); });
    }
    if (!problem.starter.empty()) {
      attempt("starter", [&] { return check_starter(resources_, suite_, options_.judging); });
    }
    if (std::ranges::any_of(problem.groups, &Group::reads_source)) {
      attempt("rules", [&] { return check_rule_points(problem); });
    }
    if (!problem.generators.empty()) wait_for_next_second(built);
    attempt("generators", [&] { return check_generators(resources_, suite_); });
    return found_;
  }

 private:
  Verification verify_package(const formats::PackageChecks& package) {
    attempt("validator", [&] {
      if (!package.faults.empty()) throw InputError(package.faults);
      return check_package_inputs(resources_, suite_, package);
    });
    attempt("checker", [&] { return check_package_outputs(resources_, suite_, package); });
    const bool judged = attempt("solutions", [&] {
      judge::derive_time_limit(resources_, suite_);
      return check_package_submissions(resources_, suite_, package, options_.judging,
                                       found_.solutions);
    });
    if (judged) {
      attempt("time-limit",
              [&] { return check_package_timing(resources_, suite_, package, found_.solutions); });
    }
    if (options_.mutate) {
      found_.checks.push_back(
          skipped_check("mutation", "a package has no generators to find inputs with"));
    }
    return found_;
  }

  // False if one of the problem's programs cut the check short.
  bool attempt(const std::string& name, const std::function<Check()>& check) {
    try {
      found_.checks.push_back(check());
      return true;
    } catch (const InputError& error) {
      found_.checks.push_back(
          {.name = name, .summary = "could not finish", .errors = error.diagnostics()});
      return false;
    }
  }

  // A generator that seeds itself with time(NULL) repeats itself within one second. That clock
  // lags behind this one by up to a tick of the kernel.
  static void wait_for_next_second(WallClock::time_point since) {
    std::this_thread::sleep_until(std::chrono::ceil<std::chrono::seconds>(since) +
                                  std::chrono::milliseconds(20));
  }

  Check build_cases(Problem problem) {
    change_cases(problem, [](Case& test) { test.origin.was_validated = false; });
    suite_ = judge::build_suite(resources_, problem, options_.seed, options_.judging.progress);
    found_.cases_hash = suite_.hash;
    judge::refuse_impossible_cases(suite_.problem);
    return {.name = "cases",
            .summary = fmt::format("{} in {}{}", plural(count_cases(suite_.problem), "case"),
                                   plural(suite_.problem.groups.size(), "group"),
                                   problem.has_validator() ? ", each valid for its group" : "")};
  }

  Check mutate_and_check() {
    return check_mutation(suite_.problem, found_.mutation.emplace(mutate_solutions(
                                              resources_, suite_, found_.solutions,
                                              options_.most_mutants, options_.judging)));
  }

  compile::Resources& resources_;
  const VerifyOptions& options_;
  Suite suite_;
  Verification found_;
};

}  // namespace

Verification verify(compile::Resources& resources, const Problem& problem,
                    const VerifyOptions& options) {
  return Verifier(resources, options).run(problem);
}

}  // namespace gauntlet::author

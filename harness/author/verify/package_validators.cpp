#include <fmt/core.h>

#include <algorithm>

#include "author/verify/checks.hpp"
#include "author/verify/placed_case.hpp"
#include "compile/trusted_run.hpp"
#include "judge/cases/package_validator.hpp"
#include "judge/check.hpp"
#include "support/printable.hpp"

namespace gauntlet::author {
namespace {

using Trial = formats::PackageChecks::Trial;

std::vector<judge::PackageValidator> usable_validators(compile::Resources& resources,
                                                       const formats::PackageChecks& package,
                                                       Check& check) {
  std::vector<judge::PackageValidator> validators;
  for (const fs::path& path : package.input_validators) {
    if (const std::string reason = judge::why_unusable(resources, path); !reason.empty()) {
      check.warnings.push_back({.file = path, .cause = "skipped: " + reason});
    } else {
      validators.push_back(judge::build_package_validator(resources, path));
    }
  }
  return validators;
}

// `find_fault` gives the cause and the remedy.
template <typename FindFault>
std::vector<Diagnostic> faults_among(compile::Resources& resources,
                                     const std::vector<Trial>& trials, FindFault find_fault) {
  std::vector<Diagnostic> faults(trials.size());
  resources.workers.for_each(trials.size(),
                             [&](std::size_t i) { faults[i] = find_fault(trials[i]); });
  std::erase_if(faults, [](const Diagnostic& fault) { return fault.cause.empty(); });
  return faults;
}

}  // namespace

Check check_package_inputs(compile::Resources& resources, const Suite& suite,
                           const formats::PackageChecks& package) {
  Check check{.name = "validator"};
  const std::vector<judge::PackageValidator> validators =
      usable_validators(resources, package, check);
  const bool all_usable = check.warnings.empty();
  if (validators.empty()) {
    check.skipped = true;
    check.summary = all_usable ? "there is none" : "none can run here";
    return check;
  }
  std::vector<Trial> inputs = package.trials;
  for (Trial& input : inputs) input.valid = !input.output.empty();
  const auto invalid = std::ranges::count(inputs, false, &Trial::valid);
  for (const PlacedCase& placed : placed_cases(suite)) {
    // The input is checked as it lies in the package, because other judges will not clean it.
    inputs.push_back({.data = package.cases.at(placed.label()), .valid = true});
  }
  const auto find_fault = [&](const Trial& input) -> Diagnostic {
    const fs::path& file = input.data.test.run.input.file;
    for (const judge::PackageValidator& validator : validators) {
      const auto reason = judge::objection(resources, validator, input.data);
      if (reason && !input.valid) return {};
      if (reason) {
        return {.file = file,
                .cause = "is rejected: " + *reason,
                .remedy = "Correct the input or the validator."};
      }
    }
    // A validator that was skipped may be the one to reject it.
    if (input.valid || !all_usable) return {};
    return {.file = file,
            .cause = "is invalid, yet every validator accepts it",
            .remedy = "Make a validator stricter."};
  };
  check.errors = faults_among(resources, inputs, find_fault);
  check.summary =
      fmt::format("{} on {}, {} of them invalid", plural(validators.size(), "validator"),
                  plural(inputs.size(), "input"), invalid);
  return check;
}

Check check_package_outputs(compile::Resources& resources, const Suite& suite,
                            const formats::PackageChecks& package) {
  const Problem& problem = suite.problem;
  if (problem.defaults.check.drives_submission()) {
    return skipped_check("checker", "it runs only together with a submission");
  }
  std::vector<Trial> outputs = package.trials;
  std::erase_if(outputs, [](const Trial& trial) { return trial.output.empty(); });
  for (const PlacedCase& placed : placed_cases(suite)) {
    const fs::path input = package.cases.at(placed.label()).test.run.input.file;
    const auto beside = [&](const char* ending) {
      return fs::path(input).replace_extension(ending);
    };
    const bool answer_is_shown =
        placed.group->reveal == Reveal::cases && !fs::exists(beside(".ans.statement"));
    if (fs::exists(beside(".out"))) {
      outputs.push_back({{*placed.test}, beside(".out"), true});
    } else if (answer_is_shown) {
      outputs.push_back({{*placed.test}, beside(".ans"), true});
    }
  }
  const judge::Context context = judge::context_for(resources, problem.defaults.check);
  const auto find_fault = [&](const Trial& trial) -> Diagnostic {
    const judge::Assessment assessment =
        judge::check_output(context, trial.data.test, Content::of_file(trial.output));
    if (assessment.verdict == (trial.valid ? Verdict::AC : Verdict::WA)) return {};
    return {.file = trial.output,
            .cause = fmt::format("should be {} but gets {}{}",
                                 trial.valid ? "accepted" : "rejected", name_of(assessment.verdict),
                                 assessment.message.empty() ? "" : ": " + assessment.message),
            .remedy = "Correct the output or the output validator."};
  };
  return {.name = "checker",
          .summary = "tried on " + plural(outputs.size(), "output"),
          .errors = faults_among(resources, outputs, find_fault)};
}

}  // namespace gauntlet::author

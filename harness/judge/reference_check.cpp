#include "judge/reference_check.hpp"

#include <fmt/core.h>

#include <functional>

#include "compile/assembly/assembly.hpp"
#include "judge/cases/suite.hpp"
#include "judge/group_builds.hpp"
#include "judge/loop.hpp"
#include "support/printable.hpp"

namespace gauntlet::judge {
namespace {

constexpr std::size_t kMostCheckedCases = 100;

// The reference passes a case whose answer it wrote. A contest's plain input and answer are left to
// `verify`, since such a problem is judged without compiling its reference.
bool may_hold_a_slip(const Problem& problem, const Case& test) {
  if (test.probe != Probe{} || !test.want.is_only_an_answer()) return true;
  const Invocation& run = test.run;
  return !test.origin.needs_answer &&
         (!run.arguments.empty() || !run.files.empty() || !run.shell_line.empty() ||
          !problem.submit.empty() || !problem.provide.empty());
}

std::vector<std::string> cases_to_check(const Problem& problem, const Result& result) {
  std::vector<std::string> labels;
  for (std::size_t g = 0; g < std::min(problem.groups.size(), result.groups.size()); ++g) {
    const Group& group = problem.groups[g];
    for (std::size_t i = 0; i < std::min(group.cases.size(), result.groups[g].cases.size()); ++i) {
      const Verdict verdict = result.groups[g].cases[i].verdict;
      if (verdict == Verdict::AC || verdict == Verdict::SKIPPED) continue;
      if (labels.size() < kMostCheckedCases && may_hold_a_slip(problem, group.cases[i])) {
        labels.push_back(label_of(group, group.cases[i]));
      }
    }
  }
  return labels;
}

// A reference that does not compile here shows nothing about a case.
std::optional<compile::Build> build_reference(compile::Resources& resources,
                                              const Problem& problem) {
  try {
    return resources.builder.trusted_build(problem.reference, &problem);
  } catch (const InputError&) {
    return std::nullopt;
  } catch (const compile::MissingToolchain&) {
    return std::nullopt;
  }
}

}  // namespace

void flag_failures_of_reference(compile::Resources& resources, const Suite& suite, Result& result) {
  if (suite.problem.reference.empty()) return;
  const std::vector<std::string> labels = cases_to_check(suite.problem, result);
  const auto reference = labels.empty() ? std::nullopt : build_reference(resources, suite.problem);
  if (!reference) return;

  Suite failed{.problem = select_cases(suite.problem, {}, labels)};
  const source::Language* const language =
      reference->assembly ? reference->assembly->language : nullptr;
  if (language == nullptr || language->name != result.language) {
    std::erase_if(failed.problem.groups, std::not_fn(&Group::has_data_cases));
  }
  GroupBuilds builds(resources, failed.problem, *reference);
  const auto cases = run_cases(context_for(resources, failed.problem.defaults.check), failed,
                               std::bind_front(&GroupBuilds::of, &builds), {.all_cases = true});
  for (std::size_t g = 0; g < cases.size(); ++g) {
    for (const CaseResult& test : cases[g]) {
      if (test.verdict != Verdict::WA && test.verdict != Verdict::RTE) continue;
      result.flags.push_back(
          {.text =
               fmt::format("The reference fails case {}/{} too: {}", failed.problem.groups[g].name,
                           test.name, excerpt(split(test.message, '\n').front(), 200)),
           .remedy = "Correct the case or the reference; `gauntlet verify` checks both.",
           .unsettles = true,
           .for_class = true});
      return;
    }
  }
}

}  // namespace gauntlet::judge

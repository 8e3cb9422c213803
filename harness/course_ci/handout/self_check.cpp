#include "course_ci/handout/self_check.hpp"

#include "course_ci/handout/layout.hpp"
#include "grading/assignment_judge.hpp"
#include "support/yaml/setting.hpp"

namespace gauntlet::course_ci {
namespace {

Setting load_facts(const fs::path& handout) {
  if (!fs::exists(handout / kHandoutFacts)) {
    throw InputError(handout, "is not a handout with a self-check",
                     "Run the script 'check' in the folder that your teacher gave you.");
  }
  Setting facts = Setting::load(handout / kHandoutFacts);
  if (facts.at("format").text() != kHandoutFormat) {
    facts.at("format").fail("this handout is from another version of Gauntlet",
                            "Run the script 'check' in its folder.");
  }
  return facts;
}

}  // namespace

CheckPlan plan_check(const fs::path& handout, const std::vector<std::string>& names) {
  const Setting facts = load_facts(handout);
  CheckPlan plan{grading::load_assignment(handout / kHandoutMachinery / "assignment.yaml")};
  std::vector<std::string> checkable;
  for (const Setting& problem : facts.at("problems").items()) {
    const std::string& name = problem.at("name").text();
    const bool is_wanted = names.empty() || has(names, name);
    const bool has_public_cases = problem.at("has_public_cases").flag();
    if (has_public_cases) checkable.push_back(name);
    if (is_wanted && !has_public_cases) plan.without_public_cases.push_back(name);
    if (is_wanted && has_public_cases) {
      if (problem.at("has_hidden_cases").flag()) plan.with_hidden_cases.push_back(name);
      continue;
    }
    plan.other_work.push_back(fs::weakly_canonical(fs::absolute(handout / kWorkFolder / name)));
    std::erase_if(plan.assignment.problems, [&](const grading::AssignedProblem& assigned) {
      return fs::path(assigned.location).filename() == name;
    });
  }
  for (const std::string& name : names) {
    if (has(checkable, name)) continue;
    throw InputError("--problem", "there is no problem '" + name + "' with public cases",
                     suggest(name, checkable));
  }
  return plan;
}

Report run_self_check(compile::Resources& resources, const CheckPlan& plan,
                      const std::vector<Suite>& suites, const std::vector<fs::path>& work,
                      judge::JudgeOptions options) {
  grading::Upload upload;
  for (const fs::path& path : work) {
    const fs::path whole = fs::canonical(path);
    upload.files.push_back({whole.filename(), whole});
  }
  const grading::Work files = grading::open_attempt(upload, resources.store.scratch() / "work",
                                                    plan.assignment.encodings, plan.other_work);
  options.keeps_written_files = true;
  grading::AssignmentJudge assignment_judge(resources, plan.assignment, suites, std::move(options));
  const grading::Matching matching = assignment_judge.match(files);
  Report report;
  for (std::size_t i = 0; i < suites.size(); ++i) {
    report.results.push_back(assignment_judge.judge(i, matching.matches[i]));
  }
  return report;
}

}  // namespace gauntlet::course_ci

// Matches and judges one student's files on the problems of an assignment.
#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "explain/explain.hpp"
#include "grading/matching.hpp"
#include "judge/judge.hpp"

namespace gauntlet::grading {

// Make one for an assignment and share it between students and threads. For one repository:
//
//   const Work work = open_attempt({.files = {{"", repository}}}, scratch.path());
//   const Matching matching = assignment_judge.match(work);
//   Result result = assignment_judge.judge(i, matching.matches[i]);
//   apply_policy(terms, lateness_of(terms, time), result);
class AssignmentJudge {
 public:
  // `suites` are in the order of the assignment's problems. All three must outlive this.
  AssignmentJudge(compile::Resources& resources, const Assignment& assignment,
                  const std::vector<Suite>& suites, judge::JudgeOptions options = {},
                  const explain::ExplainOptions& explaining = {});
  ~AssignmentJudge();

  // This is the only call that works before the cases are built. A file that cannot be read is a
  // MachineError.
  Matching match(const Work& work, const std::vector<Choice>& choices = {});
  // The verdict is MISSING without a file, and JE for any fault of the machine or the checker.
  // Outputs that are kept go below FOLDER/PROBLEM.
  Result judge(std::size_t problem, const Match& match, const std::string& folder = "");
  // A result for a submission that never ran.
  Result unjudged(std::size_t problem, Verdict verdict, std::string message) const;

  // These two try a program that may not be the one that is graded. The first gives SKIPPED for a
  // problem without samples. Both may throw a MachineError.
  Verdict verdict_on_samples(const source::Sources& sources, std::size_t problem);
  Result try_on_all_cases(const source::Sources& sources, std::size_t problem);
  const Problem& problem(std::size_t index) const { return suites_[index].problem; }

  const std::vector<source::Language>& languages() const { return rules_.languages; }

  explain::Explainer& explainer(std::size_t problem) { return *explainers_[problem]; }

 private:
  compile::Build build(std::size_t problem, const source::Sources& sources);

  compile::Resources& resources_;
  const std::vector<Suite>& suites_;
  judge::JudgeOptions options_;
  Hints hints_;
  MatchRules rules_;
  std::vector<Suite> samples_;  // each is built when it is first needed
  std::vector<std::once_flag> samples_built_;
  std::vector<std::unique_ptr<explain::Explainer>> explainers_;
};

}  // namespace gauntlet::grading

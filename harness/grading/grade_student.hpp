// One student, from their attempts to a result for each problem.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "grading/assignment_judge.hpp"
#include "grading/class_list.hpp"

namespace gauntlet::grading {

struct GradeOptions {
  bool explain = true;
  bool challenge = false;
  Progress progress = ignore_progress;
};

// An attempt's file for one problem.
struct Entry {
  Match match;
  Lateness lateness;
  bool lacks_time = false;
  bool marked_late = false;
};

// Safe to share between threads. All that it is given must outlive it.
class StudentGrader {
 public:
  StudentGrader(compile::Resources& resources, const Assignment& assignment,
                const std::vector<Suite>& suites, const ClassList& list,
                judge::JudgeOptions judge_options);

  // For each problem, the entries that may count: one, unless the best attempt does. Adds the
  // notices and the unused files to `student`.
  std::vector<std::vector<Entry>> choose(const ClassMember& member, Student& student);

  // The results with the policy applied. A fault of the machine gives JE, and is not thrown.
  std::vector<Result> grade(const ClassMember& member, const GradeOptions& options,
                            Student& student);

 private:
  Result grade_problem(std::size_t problem, const std::vector<Entry>& entries, const Terms& terms,
                       const GradeOptions& options, Student& student);
  void challenge(std::size_t problem, const Match& match, Result& result, Student& student);

  compile::Resources& resources_;
  const Assignment& assignment_;
  const std::vector<Suite>& suites_;
  const ClassList& list_;
  AssignmentJudge judge_;
};

}  // namespace gauntlet::grading

// Grades one student: it chooses among their attempts, and makes a result for each problem.
#pragma once

#include <vector>

#include "grading/assignment_judge.hpp"
#include "grading/class_list.hpp"

namespace gauntlet::grading {

// What one run of `grade` works with. The threads that grade students share it.
struct GradingRun {
  compile::Resources& resources;
  const Assignment& assignment;
  const std::vector<Suite>& suites;
  const ClassList& list;
  AssignmentJudge& judge;
  bool explain = true;
  bool challenge = false;  // Programs with full marks are searched for a failing input.
};

// What one attempt of a student holds for one problem.
struct ProblemAttempt {
  Match match;
  Lateness lateness;
  bool lacks_time = false;
  bool marked_late = false;
};

// Returns the attempts that may count, from all of them in the order of time. That is one attempt,
// unless the best one counts. Attempts without a file for the problem count only if no other does.
std::vector<ProblemAttempt> counted_attempts(std::vector<ProblemAttempt> attempts,
                                             CountedAttempt rule);

// Matches the student's files, and returns the attempts that may count for each problem. It adds
// notices and the names of unused files to `student`.
std::vector<std::vector<ProblemAttempt>> choose_attempts(const GradingRun& run,
                                                         const ClassMember& member,
                                                         Student& student);

// Returns a result for each problem, with late penalties and overrides applied. A fault of the
// machine is not thrown, but gives the verdict JE.
std::vector<Result> grade_student(const GradingRun& run, const ClassMember& member,
                                  Student& student);

}  // namespace gauntlet::grading

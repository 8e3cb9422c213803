// What one run of `grade` works with. The threads that grade students share it.
#pragma once

#include <vector>

#include "grading/assignment_judge.hpp"
#include "grading/class_list.hpp"

namespace gauntlet::grading {

struct GradingRun {
  compile::Resources& resources;
  const Assignment& assignment;
  const std::vector<Suite>& suites;
  const ClassList& list;
  AssignmentJudge& judge;
  bool explain = true;
  bool challenge = false;  // Programs with full marks are searched for a failing input.
};

}  // namespace gauntlet::grading

// The self-check of a handout. It matches and judges a student's files as `grade` does, on the
// public cases, and shows what failed.
#pragma once

#include <string>
#include <vector>

#include "grading/assignment.hpp"
#include "judge/judge.hpp"

namespace gauntlet::course_ci {

// What a handout says about the problems that are to be checked.
struct CheckPlan {
  grading::Assignment assignment;
  std::vector<std::string> with_hidden_cases;
  std::vector<std::string> without_public_cases;
  std::vector<fs::path> other_work;  // the folders of the problems that are not checked
};

// Plans for the problems with these names, or for all if there is none.
CheckPlan plan_check(const fs::path& handout, const std::vector<std::string>& names);

// Judges the files and folders in `work`. What the programs print and write is kept in the options'
// `keep_output`.
Report run_self_check(compile::Resources& resources, const CheckPlan& plan,
                      const std::vector<Suite>& suites, const std::vector<fs::path>& work,
                      judge::JudgeOptions options);

struct CheckDisplay {
  fs::path kept_output;
  bool every_failure = false;  // in full, and not only the first few of each problem
  bool colour = false;
};

// The failures and then a table, which is still in view at the end. It gives no score, since that
// would look like a grade.
std::string describe_check(const CheckPlan& plan, const std::vector<Suite>& suites,
                           const Report& report, const CheckDisplay& display);

}  // namespace gauntlet::course_ci

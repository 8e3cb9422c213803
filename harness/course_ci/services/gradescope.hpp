// What Gradescope tells an autograder, and the results.json that it reads back.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/result.hpp"

namespace gauntlet::course_ci {

struct GradescopeUser {
  std::vector<std::string> names;  // student id, e-mail address and name, as far as they are known
  std::string due_date;            // with this student's extension; empty if there is none
};

// Times are as Gradescope wrote them, in ISO 8601.
struct GradescopeSubmission {
  std::string created_at;
  std::vector<GradescopeUser> users;  // several for a group; never empty
};

// Reads submission_metadata.json.
GradescopeSubmission load_gradescope_submission(const fs::path& file);

// A total that is not the plain sum, such as one with a late penalty, and why.
struct AdjustedTotal {
  std::optional<double> score;
  std::vector<std::string> remarks;
};

// A test for each group, from the teacher's results: it hides what students may not see by itself.
// A judge error has no score that could be written, so it is a MachineError.
std::string to_gradescope(const Report& report, const AdjustedTotal& total = {});

}  // namespace gauntlet::course_ci

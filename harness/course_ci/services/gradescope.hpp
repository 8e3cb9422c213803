// Gradescope: what it tells an autograder, and the results.json that it reads back.
#pragma once

#include <string>

#include "course_ci/services/service.hpp"

namespace gauntlet::course_ci {

// Reads submission_metadata.json.
SubmissionMetadata load_gradescope_submission(const fs::path& file);

// Makes results.json, with a test for each group. It takes the teacher's results, and itself hides
// what students may not see. A judge error has no score that could be written, so it is a
// MachineError.
std::string to_gradescope(const Report& report, const AdjustedTotal& total);

}  // namespace gauntlet::course_ci

// feedback.zip, which holds every student's page and nothing else. Each page is named as the LMS
// takes it back, or else by the student's id.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "model/result.hpp"
#include "support/file.hpp"

namespace gauntlet::grading {

inline constexpr const char* kFeedbackZip = "feedback.zip";

// Only a whole class that was graded on all cases has the zip.
bool has_feedback_zip(const ClassRecord& course);

// Throws an InputError if the zip would replace a file that Gauntlet did not write.
void check_feedback_zip(const fs::path& folder, const ClassRecord& course,
                        const std::set<fs::path>& inputs);
// Packs the pages below students/. If the class has no zip, an earlier one is removed.
void write_feedback_zip(const fs::path& folder, const Report& report, const ClassRecord& course,
                        const std::set<fs::path>& inputs);

// Lines that say where to upload the zip, and what to know before that.
std::vector<std::string> feedback_advice(const Report& report, const ClassRecord& course);

}  // namespace gauntlet::grading

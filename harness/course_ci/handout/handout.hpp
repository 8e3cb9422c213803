// Writes what students get for an assignment, where there is no CI service: a page for each
// problem, the starter, the public cases as plain files, and a self-check.
#pragma once

#include <vector>

#include "course_ci/bundle/bundle.hpp"

namespace gauntlet::course_ci {

// `suites` are those of the final grading. The folder must have passed check_handout_folder.
BundleSummary write_handout(compile::Resources& resources, const grading::Assignment& assignment,
                            const std::vector<Suite>& suites, bool with_check,
                            const fs::path& folder);

}  // namespace gauntlet::course_ci

// A best-first search over edited programs.
//
// Single edits get the first part of the time, because a shorter fix is more often the true one.
// After that, the program that has come nearest to passing is edited further. A program that passes
// all examples is built and judged as a submission is, and only then counts as a fix.
#pragma once

#include <string>
#include <vector>

#include "repair/variants.hpp"

namespace gauntlet::repair {

// `start` may have edits already, and `task.result` is then its result. `files` may be edited.
Finding search_for_fix(const Setting& setting, const Task& task, const Revision& start,
                       const std::vector<std::string>& files);

// The revision as a fix, if the judge finds that it passes all cases and loses no other points.
std::optional<Fix> confirm(const Setting& setting, const Revision& revision, const Result& before);

}  // namespace gauntlet::repair

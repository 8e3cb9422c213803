// With several downloads, it may not be known which attempt counts, or how late it is.
#pragma once

#include <optional>
#include <vector>

#include "grading/attempts.hpp"

namespace gauntlet::grading {

// Returns a notice if the penalty for an upload depends on a time that nobody has given.
// `must_be_on_time` says that being late at all may let another attempt count.
std::optional<Notice> doubt_about_lateness(const ClassList& list, const ClassMember& member,
                                           const Upload& upload, bool must_be_on_time = false);

// Returns a notice if a time that nobody has given may change the score for one problem. `attempts`
// are all of the member's attempts at it, and `counted` those that the rule chose from them.
std::optional<Notice> doubt_about_times(const ClassList& list, CountedAttempt rule,
                                        const ClassMember& member,
                                        const std::vector<ProblemAttempt>& attempts,
                                        const std::vector<ProblemAttempt>& counted);

}  // namespace gauntlet::grading

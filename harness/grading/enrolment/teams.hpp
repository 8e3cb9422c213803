// Finds the students who share a submission.
#pragma once

#include <vector>

#include "grading/enrolment/enrol.hpp"

namespace gauntlet::grading {

// Sets the `team` of each student whose work is also somebody else's. To be in one group of the
// roster is not enough, since a group may be a whole tutorial.
void name_teams(std::vector<ClassMember>& members);

// An LMS may list a team's work under each member's name. If only some of them have work outside
// the LMS as well, that may be the whole team's, so this unsettles them all.
void doubt_split_teams(std::vector<ClassMember>& members);

}  // namespace gauntlet::grading

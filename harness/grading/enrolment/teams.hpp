// Finds the students who share a submission.
#pragma once

#include <string>
#include <vector>

#include "grading/enrolment/enrol.hpp"

namespace gauntlet::grading {

// Sets the `team` of each student whose work is also somebody else's. To be in one group of the
// roster is not enough, since a group may be a whole tutorial.
void name_teams(std::vector<ClassMember>& members, const std::string& layout);

}  // namespace gauntlet::grading

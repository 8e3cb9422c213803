// Names each student's feedback page as their LMS takes it back.
#pragma once

#include <string>

#include "grading/enrolment/enrol.hpp"

namespace gauntlet::grading {

// Sets `feedback_name` for each student whose account the LMS would find, and returns the name of
// that LMS. It is empty if there is none. No page is named for the account of another student.
std::string name_feedback(Enrolled& enrolled, const Roster* roster);

}  // namespace gauntlet::grading

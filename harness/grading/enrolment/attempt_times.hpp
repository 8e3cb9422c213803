// Gives attempts the times that the roster and the teacher's own list state.
#pragma once

#include <string>
#include <vector>

#include "grading/assignment.hpp"
#include "grading/enrolment/member.hpp"

namespace gauntlet::grading {

// A row that names a download gives the time of the student's last attempt in it. Any other row
// gives that of their last attempt, and is not used if it is not known which attempt that is.
//
// The members need their terms, and their copies must have been found. In the teacher's own list, a
// time that cannot be read, or an unknown student or download, is an InputError.
void add_times(const Assignment& assignment, const Roster* roster,
               const std::vector<std::string>& downloads, std::vector<ClassMember>& members);

// Applies an extension as the LMS wrote it. If it cannot be read and may matter, the student is
// unsettled.
void take_lms_extension(const std::string& written, ClassMember& member);
// A time that cannot be read matters if it may cost points, or decides which attempt counts.
void doubt_unread_times(ClassMember& member);

// Says which rows to add to the teacher's list, to give these uploads their times.
std::string times_remedy(const std::string& student, const std::vector<const Upload*>& uploads);

}  // namespace gauntlet::grading

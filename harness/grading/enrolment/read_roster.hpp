// Reads a roster from a table: the export of any known LMS, or else a teacher's own list.
#pragma once

#include "grading/intake/roster.hpp"

namespace gauntlet::grading {

// `file` names the table in messages. A table without students is an InputError.
Roster read_roster(const Csv& csv, const fs::path& file, const GradeColumn& column = {});

}  // namespace gauntlet::grading

// What each LMS packs into the names of the files in its download.
#pragma once

#include <optional>
#include <string>

#include "support/tables/times.hpp"

namespace gauntlet::grading {

struct LmsName {
  std::string student;  // a name, or Blackboard's user name
  std::string lms_id;
  std::string file;     // as the student named it; empty for a folder or a receipt
  std::string attempt;  // tells one attempt from another, where the download holds several
  std::optional<Instant> time;
  bool marked_late = false;
};

// alderrin_LATE_412_9031_sum-1.cpp
std::optional<LmsName> parse_canvas_name(const std::string& name);
// Rin Alder_73_assignsubmission_file, with or without _sum.cpp
std::optional<LmsName> parse_moodle_name(const std::string& name);
// Lab 1_ralder_attempt_2026-03-04-09-08-07_sum.cpp. `student` keeps the title: "Lab 1_ralder".
std::optional<LmsName> parse_blackboard_name(const std::string& name, const std::string& zone);
// 412-9031 - Rin Alder - Mar 4, 2026 908 AM, with or without " - sum.cpp"
std::optional<LmsName> parse_brightspace_name(const std::string& name, const std::string& zone);

}  // namespace gauntlet::grading

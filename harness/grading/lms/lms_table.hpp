// The table of learning management systems. To add one, write its file and give it a row here.
#pragma once

#include <string>
#include <vector>

#include "grading/lms/lms.hpp"

namespace gauntlet::grading {

Lms canvas_lms();
Lms gradescope_lms();
Lms moodle_lms();
Lms blackboard_lms();
Lms brightspace_lms();
Lms chaoxing_lms();

// The rows are tried in this order, for a download and for a roster.
inline const std::vector<Lms>& lms_table() {
  static const std::vector<Lms> table = {
      canvas_lms(),     gradescope_lms(),  moodle_lms(),
      blackboard_lms(), brightspace_lms(), chaoxing_lms(),
  };
  return table;
}

// The row of this name. Any other name, such as the layout "flat", gives a row with the defaults.
const Lms& find_lms(const std::string& name);

}  // namespace gauntlet::grading

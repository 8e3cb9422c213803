// Web pages of one file each, which load nothing from anywhere.
#pragma once

#include <string>

#include "model/result.hpp"

namespace gauntlet::render {

// For the teacher: the whole class of `report`, which is `course`.
std::string overview_page(const Report& report, const ClassRecord& course);

// For a student: the results of a report about them alone, or of one without a class. It holds
// only what for_student lets through.
std::string feedback_page(const Report& report);

}  // namespace gauntlet::render

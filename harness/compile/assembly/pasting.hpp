// On many course sites a function in C is pasted into the driver. It then uses the driver's headers
// and types, and does not compile by itself.
#pragma once

#include <string>
#include <vector>

#include "source/sources.hpp"

namespace gauntlet::compile {

// Whether a comment outside the driver's functions says "your code goes here", or the like. A
// driver that cannot do without the student's headers has that place at its start.
bool has_place_for_code(const std::string& driver);

// A source that stands for the driver with these files in that place, or else at its end. The
// compiler's messages still name the real files and lines.
std::string with_files_pasted(const std::string& driver_name, const std::string& driver,
                              const std::vector<std::string>& files);

// A student may hand in the whole driver with their function in it. This leaves only the heading of
// each function that is word for word one of the teacher's. Every line keeps its number.
void drop_copied_functions(source::Sources& own, const source::Sources& provided);

}  // namespace gauntlet::compile

// Renders reports as web pages. Each page is one file that loads nothing else, so it works offline.
#pragma once

#include <string>

#include "model/result.hpp"

namespace gauntlet::render {

// Returns the teacher's page about the whole class. `course` is the class of `report`.
std::string overview_page(const Report& report, const ClassRecord& course);

// Returns a student's page. The report must be about that student alone, or have no class. The page
// holds only the fields that are declared visible to students.
std::string feedback_page(const Report& report);

// The students before and after one in the class. Each is null at an end of the list.
struct Neighbours {
  const Student* previous = nullptr;
  const Student* next = nullptr;
};

// Returns the teacher's page about one student, with hidden cases too. The report must be that
// student's own.
std::string review_page(const Report& report, const Neighbours& neighbours = {});

}  // namespace gauntlet::render

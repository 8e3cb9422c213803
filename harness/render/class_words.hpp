// Describes a graded class in words that the terminal, the gradebook and the overview share. The
// texts are not escaped, so the caller must do that for its own format.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "model/result.hpp"

namespace gauntlet::render {

// Returns a text such as "12 students, 3 problems, from a Canvas download".
std::string describe_class(const ClassRecord& course);

struct ListedNotice {
  const Student* student = nullptr;  // This is null for a notice about the whole class.
  const Notice* notice = nullptr;
  bool urgent = false;  // The student's grade is not ready to be given out.
};

// Returns every notice of the class and of its students, with the urgent ones first.
std::vector<ListedNotice> notices_by_urgency(const ClassRecord& course);

// Returns one line that names lateness, overrides with their reasons, and a grade that is held
// back.
std::string remarks_on(const Student& student, std::span<const Result> results);

// Returns the line that adds this input to a group's `cases` in gauntlet.yaml.
std::string case_to_add(const Counterexample& example);

}  // namespace gauntlet::render

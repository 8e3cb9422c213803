// A class in words, for the terminal, the gradebook and the overview alike. Nothing is escaped.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "model/result.hpp"

namespace gauntlet::render {

// "12 students, 3 problems, from a Canvas download".
std::string describe_class(const ClassRecord& course);

struct ListedNotice {
  const Student* student = nullptr;  // nothing for a notice about the whole class
  const Notice* notice = nullptr;
  bool urgent = false;  // the student's grade is not ready to be given out
};
std::vector<ListedNotice> notices_by_urgency(const ClassRecord& course);

// Lateness, overrides with their reasons, and whether the grade is held back.
std::string remarks_on(const Student& student, std::span<const Result> results);

// A line for a group's `cases` in gauntlet.yaml.
std::string case_to_add(const Counterexample& example);

}  // namespace gauntlet::render

// Describes a graded class in words that the terminal, the gradebook and the overview share. The
// texts are not escaped, so the caller must do that for its own format.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "model/result.hpp"

namespace gauntlet::render {

// Returns a text such as "12 students, 3 problems, from a Canvas download".
std::string describe_class(const ClassRecord& course);

// Says how soon a notice needs the teacher.
enum class Urgency : std::uint8_t { holds_back, about_class, about_student };

// A notice, with all the students who have exactly this one about the same problems.
struct ListedNotice {
  std::vector<const Student*> students;  // There are none for a notice about the whole class.
  const Notice* notice = nullptr;
  std::string problems;
  Urgency urgency = Urgency::about_class;
};

// Returns every notice of the class and of its students, the most urgent first.
std::vector<ListedNotice> notices_by_urgency(const ClassRecord& course);

// Returns a text such as "the raw score; the override of 70 still counts", or an empty one.
std::string remark_on(const ScoreChange& change);

// Returns one line that names lateness, adjustments and overrides with their reasons,
// and a grade that is held back.
std::string remarks_on(const Student& student, std::span<const Result> results);

// Returns the line that adds this input to a group's `cases` in gauntlet.yaml.
std::string case_to_add(const Counterexample& example);
std::string name_of_case(const Counterexample& example);

}  // namespace gauntlet::render

// The parts that a student's own page and the teacher's page about them have in common.
#pragma once

#include <span>
#include <string>

#include "render/pages/view.hpp"

namespace gauntlet::render {

// Returns the texts `who`, `id` and `folder`, which name a student and lead to their pages.
View student_link(const Student& student);
// Returns the id of the element that holds the problem at this index.
std::string problem_anchor(std::size_t problem);

// Returns the values for the template "account": the heading of the page, and how the results, the
// deadline, marks and adjustments led to the total. `course` holds this student alone.
View account_view(const ClassRecord& course, std::span<const Result> results);

// Whether files were sent that may be meant for the problem, and none has been chosen.
bool awaits_choice(const Result& result);
// Returns the values for the template "result", which begins a problem's section, and `sources`.
View result_view(const Result& result, const ClassProblem& problem, std::size_t index);
// Returns a group's name, outcome and points.
View group_view(const GroupResult& group);

}  // namespace gauntlet::render

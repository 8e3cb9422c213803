// How the teacher is told about one student.
#pragma once

#include <string>

#include "grading/policy.hpp"
#include "model/class_record.hpp"

namespace gauntlet::grading {

// Several attempts can give the same notice, but it is added only once.
void add_notice(Student& student, Notice notice);

std::string as_sentence(std::string text);
// Says how to choose the file for a problem.
std::string choice_remedy(const Student& student, const std::string& problem);
// The same where the score is in doubt.
std::string doubt_remedy(const Student& student, const std::string& problem);

// Whether the teacher has set the score, and so needs no notice about it.
bool is_overridden(const Terms& terms, const std::string& problem);

}  // namespace gauntlet::grading

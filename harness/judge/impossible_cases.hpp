// Finds cases that no right program can pass. They are the teacher's error, and never a student's.
#pragma once

#include <optional>
#include <string>

#include "model/problem.hpp"
#include "model/result.hpp"

namespace gauntlet::judge {

// Why a program that prints the case's own answer would get OLE; nothing if it would not.
std::optional<std::string> why_answer_does_not_fit(const Case& test);

// Throws an InputError that names each built case whose files or answer do not fit its limits.
void refuse_impossible_cases(const Problem& problem);

// Adds a flag if the program passed one case, and failed one that wants another answer to the same
// input.
void flag_contradicting_cases(const Problem& problem, Result& result);

}  // namespace gauntlet::judge

// A problem as a handout has it.
#pragma once

#include <string>
#include <vector>

#include "compile/resources.hpp"
#include "model/problem.hpp"

namespace gauntlet::course_ci {

struct HandedProblem {
  Problem whole;  // It is built for the final grading. Pages take no case from it.
  Problem open;   // Each of its groups reveals its cases. It may have none.
  double weight = 1;
  bool hides_cases = false;                 // The final grading has cases that `open` lacks.
  std::vector<source::Language> languages;  // that students may use
};

// Takes the cases that a public bundle would have. Those that stand in for hidden ones are
// numbered, since the name of a case may tell its input.
HandedProblem hand_out(compile::Resources& resources, const Suite& final, double weight);

// The group of `open` that has this name, or null.
const Group* open_group(const HandedProblem& problem, const std::string& name);

// The names that a student's files in this language should have.
std::vector<std::string> names_to_submit(const Problem& problem, const source::Language& language);

}  // namespace gauntlet::course_ci

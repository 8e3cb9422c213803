// What the search for a fix is given besides the failing program. It is the same for all students.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "explain/class_answers.hpp"
#include "explain/guessed_inputs.hpp"
#include "repair/repair.hpp"

namespace gauntlet::explain {

// Up to 240 different small inputs, none of which has its hash in `avoid`. A right fix must not be
// refused for an input that the statement forbids. So if `of_class` is given, its panel must agree
// on each answer too.
std::vector<repair::FreshInput> fresh_inputs(const Searchable& searchable, ClassAnswers* of_class,
                                             std::set<std::string> avoid);

// The right programs of the class, then the reference and the problem's right solutions.
std::vector<repair::Donor> donors_of(const RightPrograms& right, const Problem& problem,
                                     const std::vector<source::Language>& languages);

}  // namespace gauntlet::explain

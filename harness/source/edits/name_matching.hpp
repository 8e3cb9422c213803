// Finds which names in two programs stand for the same thing, by how they are used.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "source/edits/tree.hpp"

namespace gauntlet::source {

// How often each short run of tokens occurs, with all variables called the same.
using Habits = std::map<std::string, int>;
Habits habits_of(const Tree& tree, Span span);
// From 0 for nothing in common to 1.
double resemblance(const Habits& one, const Habits& other);

// Whether a value of the one could be used as the other.
bool could_match(const Variable& one, const Variable& other);

// For the variables in a part of the lender's program, those in a part of the student's.
using NameMatches = std::map<std::string_view, std::string_view>;
NameMatches match_names(const Tree& lender, Span theirs, const Tree& student, Span own);

}  // namespace gauntlet::source

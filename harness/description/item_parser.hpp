// Reads one value of a line: its name, its counts, its kind and the words after that.
#pragma once

#include "description/formula_parser.hpp"

namespace gauntlet::description {

// A tree or a graph comes back as an item of the kind `rounds`.
Item parse_item(Tokens& tokens, Scope& scope);
std::string parse_name(Tokens& tokens);

// How many integers the span holds.
Formula width_of(const Span& span);
// The span from 0 to count - 1.
Span places_below(std::size_t count);

}  // namespace gauntlet::description

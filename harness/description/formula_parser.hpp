// Reads formulas, and decides what their names stand for.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "description/syntax.hpp"
#include "description/tokens.hpp"

namespace gauntlet::description {

// Where in the description the parser is.
struct Scope {
  Syntax& syntax;
  std::size_t block = 0;
  std::vector<std::size_t> repeats;
  std::vector<std::size_t> outer_blocks = {0};  // of each block; the top one has itself

  // Whether `inner` is `outer`, or lies in it.
  bool encloses(std::size_t outer, std::size_t inner) const;
};

// A name that is no earlier item's is taken for a bound.
Formula parse_formula(Tokens& tokens, Scope& scope);
// LOW..HIGH, or one formula.
Span parse_span(Tokens& tokens, Scope& scope);

// A range whose ends may be numbers with a point.
struct DecimalSpan {
  Span digits;  // without the points
  int low_places = 0;
  int high_places = 0;

  // The range in units of the last of `places` digits after the point.
  Span scaled(int places, const Tokens& tokens) const;
};
DecimalSpan parse_decimal_span(Tokens& tokens, Scope& scope);

}  // namespace gauntlet::description

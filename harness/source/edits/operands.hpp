// The operators of an expression, and what they work on.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "source/edits/tree.hpp"

namespace gauntlet::source {

// How tightly an operator binds, from the loosest up.
enum class Precedence : std::uint8_t {
  list,
  assignment,
  choice,
  either,
  both,
  comparison,
  bits,
  sum,
  product,
  none,  // the token is no operator between two operands
};
Precedence precedence_at(const Tree& tree, std::size_t token);
// That of the loosest operator outside brackets.
Precedence loosest_in(const Tree& tree, Span span);

// The operands of the operator at `token`, which lies in `phrase`.
Span left_operand(const Tree& tree, Span phrase, std::size_t token);
Span right_operand(const Tree& tree, Span phrase, std::size_t token);

// Each operand of a comparison, each argument, index and assigned value, and so on.
std::vector<Span> values_in(const Tree& tree, Span span);
// The text, in parentheses if an operator that binds so tightly would tear it apart.
std::string bracketed(const Tree& tree, Span span, Precedence beside);

bool is_number_type(std::string_view type);
// Whether one can stand where the other does. In Python that is not known, and so is assumed.
bool are_exchangeable(const Variable& one, const Variable& other);
// Whether arithmetic on the value is likely to compile.
bool seems_number(const Tree& tree, Span value);
// Whether the variable at this token is given a value there.
bool is_set_at(const Tree& tree, std::size_t token);

}  // namespace gauntlet::source

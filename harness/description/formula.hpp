// Formulas of integers: the ends of ranges, counts, and the rules of `require`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

namespace gauntlet::description {

// Formulas work with 128 bits, so that a product or a sum of 64-bit values is exact.
__extension__ using Wide = __int128;
// A result that is larger than this, with either sign, stays at it.
inline constexpr Wide kHuge = Wide{1} << 125;

struct Formula {
  enum class Op : std::uint8_t {
    number,
    bound,  // these three have an index: into the bounds, the items and the totals of a Syntax
    value,
    total,
    add,  // the others have two parts
    subtract,
    multiply,
    divide,
    remainder,
    power,
    least,
    greatest,
    less,
    at_most,
    equal,
    unequal,
    both,
    either,
  };

  Op op = Op::number;
  std::size_t index = 0;
  Wide number = 0;
  std::vector<Formula> parts;
};

inline Formula number_formula(Wide number) { return {.number = number}; }
inline Formula value_formula(std::size_t item) { return {.op = Formula::Op::value, .index = item}; }
Formula combine(Formula::Op op, Formula left, Formula right);

// Nothing for a division by zero or a negative power.
std::optional<Wide> calculate(Formula::Op op, Wide left, Wide right);
Wide power_of_ten(int exponent);

// Visits each number, bound, value and total.
void for_each_leaf(const Formula& formula, const std::function<void(const Formula&)>& visit);
// The items whose values it uses outside of totals, in rising order.
std::vector<std::size_t> items_in(const Formula& formula);
bool has_total(const Formula& formula);

}  // namespace gauntlet::description

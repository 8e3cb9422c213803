// Draws numbers so that edges come often. Only integers are used, and each draw is a statement of
// its own, so a seed gives the same numbers with every compiler.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "description/syntax.hpp"

namespace gauntlet::description {

// It multiplies where Random::between divides, which is several times faster.
inline std::int64_t uniform(Range range, Random& random) {
  __extension__ using Unsigned = unsigned __int128;
  const auto low = static_cast<std::uint64_t>(range.low);
  const std::uint64_t width = static_cast<std::uint64_t>(range.high) - low + 1;  // 0 for all 2^64
  const std::uint64_t bits = random.bits();
  const auto part = static_cast<std::uint64_t>(Unsigned{width} * bits >> 64U);
  return static_cast<std::int64_t>(low + (width == 0 ? bits : part));
}

template <typename Value>
void shuffle(std::vector<Value>& values, Random& random) {
  for (std::int64_t last = std::ssize(values) - 1; last > 0; --last) {
    std::swap(*(values.begin() + last), *(values.begin() + uniform({0, last}, random)));
  }
}

// The ends of the range, small numbers and all others each get a fair share.
std::int64_t any_size(Range range, Random& random);
std::int64_t any_value(Range range, Random& random);

// `any` leaves the shape to chance. `mixed` draws each value as any_size or any_value does.
enum class Shape : std::uint8_t {
  random,
  equal,
  sorted,
  descending,
  few,
  extremes,
  small,
  mixed,
  any
};
// The names of the shapes that a call may ask for, in that order.
const std::vector<std::string>& shape_names();

// The values of one list, the letters of one word, or the values of one item over the rounds.
class Series {
 public:
  struct Plan {
    Range range;
    std::int64_t size = 1;
    Shape shape = Shape::any;
    bool is_size = false;
    bool is_steady = true;  // every value has this range, so that all can be drawn ahead
    bool distinct = false;
    Item::Order order = Item::Order::any;
  };

  Series() = default;
  Series(const Plan& plan, Random& random);

  // A value within `range`, which need not be that of the plan.
  std::int64_t at(std::int64_t place, Range range, Random& random) const {
    return is_uniform_ ? uniform(range, random) : shaped(place, range, random);
  }
  Shape shape() const { return shape_; }

 private:
  std::int64_t shaped(std::int64_t place, Range range, Random& random) const;
  void draw_distinct(Range range, std::int64_t size, Random& random);

  Shape shape_ = Shape::mixed;
  bool is_size_ = false;
  bool is_uniform_ = false;
  std::array<std::int64_t, 3> few_{};
  std::vector<std::int64_t> drawn_;
};

}  // namespace gauntlet::description

#include "description/series.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <unordered_set>

#include "description/state.hpp"

namespace gauntlet::description {
namespace {

std::int64_t within(Range range, Wide number) {
  return narrow(std::clamp<Wide>(number, range.low, range.high));
}

// The numbers of the range that are at most `reach` from the one nearest to 0.
Range near_zero(Range range, Wide reach) {
  const std::int64_t middle = within(range, 0);
  return {within(range, middle - reach), within(range, middle + reach)};
}

// Each number of binary digits is as likely as any other.
std::int64_t of_any_length(Range range, Random& random) {
  const auto width = static_cast<std::uint64_t>(Wide{range.high} - range.low);
  const auto digits = uniform({0, static_cast<std::int64_t>(std::bit_width(width))}, random);
  return uniform(near_zero(range, Wide{1} << digits), random);
}

Shape any_shape(const Series::Plan& plan, Random& random) {
  static constexpr std::array kShapes = {
      Shape::random, Shape::random,   Shape::random,    Shape::random, Shape::mixed,
      Shape::mixed,  Shape::small,    Shape::small,     Shape::equal,  Shape::sorted,
      Shape::few,    Shape::extremes, Shape::descending};
  if (plan.size == 1) return Shape::mixed;
  const Shape shape = kShapes[random.bits() % kShapes.size()];
  const bool needs_all_ahead = shape == Shape::sorted || shape == Shape::descending;
  return needs_all_ahead && !plan.is_steady ? Shape::mixed : shape;
}

}  // namespace

std::int64_t any_size(Range range, Random& random) {
  const std::int64_t pick = uniform({0, 99}, random);
  if (pick < 12) return range.low;
  if (pick < 32) return range.high;
  return pick < 60 ? of_any_length(range, random) : uniform(range, random);
}

std::int64_t any_value(Range range, Random& random) {
  const std::int64_t pick = uniform({0, 99}, random);
  if (pick < 12) return range.low;
  if (pick < 24) return range.high;
  if (pick < 28) return within(range, pick < 26 ? Wide{range.low} + 1 : Wide{range.high} - 1);
  if (pick < 36) return uniform(near_zero(range, 1), random);
  return pick < 60 ? of_any_length(range, random) : uniform(range, random);
}

const std::vector<std::string>& shape_names() {
  static const std::vector<std::string> names = {"random", "equal",    "sorted", "descending",
                                                 "few",    "extremes", "small"};
  return names;
}

Series::Series(const Plan& plan, Random& random)
    : shape_(plan.shape == Shape::any ? any_shape(plan, random) : plan.shape),
      is_size_(plan.is_size) {
  if (shape_ == Shape::equal || shape_ == Shape::few) {
    for (std::int64_t& value : few_) value = any_value(plan.range, random);
  }
  Item::Order order = plan.order;
  if (order == Item::Order::any && shape_ == Shape::sorted) order = Item::Order::sorted;
  if (order == Item::Order::any && shape_ == Shape::descending) order = Item::Order::descending;
  if (plan.distinct && plan.is_steady) {
    draw_distinct(plan.range, plan.size, random);
  } else if (order != Item::Order::any) {
    std::vector<std::int64_t> drawn(static_cast<std::size_t>(plan.size));
    for (std::int64_t& value : drawn) value = shaped(0, plan.range, random);
    drawn_ = std::move(drawn);
  }
  if (order != Item::Order::any) std::ranges::sort(drawn_);
  if (order == Item::Order::descending) std::ranges::reverse(drawn_);
  is_uniform_ = shape_ == Shape::random && drawn_.empty();
}

void Series::draw_distinct(Range range, std::int64_t size, Random& random) {
  const bool is_close = shape_ == Shape::small || shape_ == Shape::few || shape_ == Shape::equal;
  if (is_close) range = near_zero(range, size);
  const Wide width = Wide{range.high} - range.low + 1;
  if (width <= Wide{3} * size) {
    for (Wide value = range.low; value <= range.high; ++value) drawn_.push_back(narrow(value));
    shuffle(drawn_, random);
    drawn_.resize(std::min(drawn_.size(), static_cast<std::size_t>(size)));
    return;
  }
  std::unordered_set<std::int64_t> seen;
  while (std::ssize(drawn_) < size) {
    const bool at_edges = shape_ == Shape::extremes || shape_ == Shape::mixed;
    const std::int64_t value = at_edges ? any_value(range, random) : uniform(range, random);
    if (seen.insert(value).second) drawn_.push_back(value);
  }
  shuffle(drawn_, random);
}

std::int64_t Series::shaped(std::int64_t place, Range range, Random& random) const {
  if (place < std::ssize(drawn_)) return within(range, drawn_[static_cast<std::size_t>(place)]);
  switch (shape_) {
    case Shape::equal:
      return within(range, few_[0]);
    case Shape::few:
      return within(range, few_[random.bits() % few_.size()]);
    case Shape::extremes:
      return random.bits() % 2 == 0 ? range.low : range.high;
    case Shape::small:
      return uniform(near_zero(range, 4), random);
    case Shape::mixed:
      return is_size_ ? any_size(range, random) : any_value(range, random);
    default:
      return uniform(range, random);
  }
}

}  // namespace gauntlet::description

#include "description/intervals.hpp"

#include <algorithm>
#include <array>

namespace gauntlet::description {

Interval Intervals::of(const Formula& formula) const {
  using Op = Formula::Op;
  if (formula.op == Op::number) return {formula.number, formula.number};
  if (formula.op == Op::bound) return {bounds_[formula.index], bounds_[formula.index]};
  if (formula.op == Op::value) return known_[formula.index];
  if (formula.op == Op::total) return {};
  const Interval left = of(formula.parts[0]);
  const Interval right = of(formula.parts[1]);
  // These take their extremes at the ends of the intervals.
  static constexpr std::array kMonotone = {Op::add,      Op::subtract, Op::multiply, Op::least,
                                           Op::greatest, Op::less,     Op::at_most};
  const bool is_monotone = std::ranges::count(kMonotone, formula.op) > 0;
  if (!is_monotone && (left.least != left.most || right.least != right.most)) return {};
  Interval result = {kHuge, -kHuge};
  for (const Wide one : {left.least, left.most}) {
    for (const Wide other : {right.least, right.most}) {
      const auto corner = calculate(formula.op, one, other);
      if (!corner) return {};
      result = {std::min(result.least, *corner), std::max(result.most, *corner)};
    }
  }
  return result;
}

Interval Intervals::learn(std::size_t id) {
  const Item& item = syntax_.items[id];
  const Interval values = of(item.range);
  if (item.kind != Item::Kind::squares && item.kind != Item::Kind::rounds) known_[id] = values;
  return values;
}

Wide Intervals::least_size(const Formula& formula) const {
  return std::clamp<Wide>(of(formula).least, 0, kMostValues);
}

Wide Intervals::least_bytes_of_line(const Step& step) {
  Wide bytes = 1;
  for (const std::size_t id : step.items) {
    const Item& item = syntax_.items[id];
    learn(id);
    const Wide count = item.count ? least_size(item.count->low) : 1;
    const Wide each = item.kind == Item::Kind::word ? least_size(item.range.low) : 1;
    bytes += count * each + std::max<Wide>(count - 1, 0) * std::ssize(item.separator);
    if (item.rows) bytes *= least_size(*item.rows);
  }
  return bytes;
}

Wide Intervals::least_bytes(const Block& steps) {
  Wide bytes = 0;
  for (const Step& step : steps) {
    if (step.kind == Step::Kind::line) {
      bytes += least_bytes_of_line(step);
    } else if (step.kind == Step::Kind::repeat) {
      const Wide rounds = least_size(syntax_.items[step.items.front()].count->low);
      bytes += rounds * least_bytes(step.blocks.front());
    } else if (step.kind == Step::Kind::choice) {
      Wide shortest = kHuge;
      for (const Block& branch : step.blocks) shortest = std::min(shortest, least_bytes(branch));
      bytes += shortest;
    }
  }
  return narrow(bytes);
}

}  // namespace gauntlet::description

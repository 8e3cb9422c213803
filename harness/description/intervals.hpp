// What is sure of values that are not chosen yet, and of the length of an input.
#pragma once

#include <cstddef>
#include <vector>

#include "description/state.hpp"

namespace gauntlet::description {

struct Interval {
  Wide least = -kHuge;
  Wide most = kHuge;

  bool is_only(Wide number) const { return least == number && most == number; }
};

// Finds an interval for each value, from the intervals of those before it.
class Intervals {
 public:
  Intervals(const Syntax& syntax, const BoundValues& bounds)
      : syntax_(syntax), bounds_(bounds), known_(syntax.items.size()) {}

  Interval of(const Formula& formula) const;
  Interval of(const Span& span) const { return {of(span.low).least, of(span.high).most}; }

  void fix(std::size_t id, Wide value) { known_[id] = {value, value}; }
  // Notes the range of an item for the formulas after it, and returns that range.
  Interval learn(std::size_t id);
  // These steps never write fewer bytes. It learns their items.
  Wide least_bytes(const Block& steps);

 private:
  Wide least_size(const Formula& formula) const;
  Wide least_bytes_of_line(const Step& step);

  const Syntax& syntax_;
  const BoundValues& bounds_;
  std::vector<Interval> known_;
};

}  // namespace gauntlet::description

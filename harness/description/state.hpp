// What a walk through a description knows at each point: the latest value of each item, the totals,
// and how far each list and repeat has come.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "description/syntax.hpp"
#include "model/problem.hpp"

namespace gauntlet::description {

inline constexpr const char* kDeadEndRemedy = "Correct this line, the bounds or the call.";
inline constexpr const char* kRareRuleRemedy =
    "Correct this line, the bounds or the call. A rule that random values rarely keep needs a "
    "generator of your own.";

// The values so far leave no way to go on. `line` is the description's, or 0 if it is not known.
struct DeadEnd {
  int line = 0;
  std::string cause;
  const char* remedy = kDeadEndRemedy;
};

// The values of Syntax::bounds.
using BoundValues = std::vector<Wide>;

// One run through a list or a repeat.
struct Run {
  std::uint64_t number = 0;
  std::int64_t size = 1;  // the reader does not always know it
  std::int64_t place = 0;
};

// Checks `distinct`, `sorted` and `descending` for the values of one item. A value replaces any
// that was given for the same place, so a walk may try a round again.
template <typename Value>
class OrderCheck {
 public:
  // The word of the rule that the value breaks, or null.
  const char* broken_by(const Value& value, const Item& item, const Run& run) {
    if (run.number != run_) *this = {};
    run_ = run.number;
    if (run.place != place_) before_ = last_;
    place_ = run.place;
    if (before_ && item.order == Item::Order::sorted && value < *before_) return "sorted";
    if (before_ && item.order == Item::Order::descending && *before_ < value) return "descending";
    if (item.distinct && places_.try_emplace(value, place_).first->second != place_) {
      return "distinct";
    }
    last_ = value;
    return nullptr;
  }

 private:
  std::uint64_t run_ = 0;
  std::int64_t place_ = -1;
  std::optional<Value> before_;
  std::optional<Value> last_;
  std::unordered_map<Value, std::int64_t> places_;
};

inline std::int64_t narrow(Wide number) {
  return static_cast<std::int64_t>(std::clamp<Wide>(number, INT64_MIN, INT64_MAX));
}

class State {
 public:
  State(const Syntax& syntax, const BoundValues& bounds);

  Wide evaluate(const Formula& formula) const {
    if (formula.op == Formula::Op::number) return formula.number;
    if (formula.op == Formula::Op::value) return values_[formula.index];
    return formula.op == Formula::Op::bound ? bounds_[formula.index] : evaluate_parts(formula);
  }
  Range range(const Span& span) const { return {end_of(span.low), end_of(span.high)}; }
  // The part of the range that can be a count. It is a dead end if that is empty.
  Range counts(const Span& span, const Item& item) const;
  // The rows and columns of a matrix or a board.
  std::pair<std::int64_t, std::int64_t> sides(const Item& item) const;
  // How many vertices a graph has.
  std::int64_t vertices(const Item& item) const;

  std::int64_t value(std::size_t id) const { return values_[id]; }
  // Gives an item its next value, and adds that to its totals.
  void set(std::size_t id, std::int64_t value) {
    values_[id] = value;
    for (const std::size_t total : syntax_.items[id].feeds) feed(total);
  }
  // Gives an item a value only to see what formulas then give.
  void suppose(std::size_t id, std::int64_t value) { values_[id] = value; }

  void start(std::size_t sequence, std::int64_t size);
  void move_to(std::size_t sequence, std::int64_t place) {
    runs_[sequence].place = place;
    values_[sequence] = place + 1;  // the name of a repeat stands for the number of its round
    for (const std::size_t total : syntax_.items[sequence].round_resets) reset(total);
  }
  const Run& run(std::size_t sequence) const { return runs_[sequence]; }

  const char* order_broken_by(std::size_t id, std::int64_t value);
  const char* order_broken_by(std::size_t id, const std::string& word);

  // A walk that goes back must put these back. All else is written again anyway.
  std::vector<Wide>& totals() { return totals_; }

 private:
  // This runs for every value of an input, so the usual ends take a short way.
  std::int64_t end_of(const Formula& end) const {
    if (end.op == Formula::Op::value) return values_[end.index];
    const auto number = static_cast<std::int64_t>(end.number);
    return end.op == Formula::Op::number && number == end.number ? number : narrow(evaluate(end));
  }
  Wide evaluate_parts(const Formula& formula) const;
  void feed(std::size_t total);
  void reset(std::size_t total);

  const Syntax& syntax_;
  const BoundValues& bounds_;
  std::vector<std::int64_t> values_;
  std::vector<Wide> totals_;
  std::vector<Run> runs_;
  std::vector<OrderCheck<std::int64_t>> number_orders_;
  std::vector<OrderCheck<std::string>> word_orders_;
};

// The range of the value at `place` in a list, which only for parents is not that of the list.
inline Range range_at(const Item& item, Range range, std::int64_t place) {
  return item.is_parents ? Range{range.low, narrow(Wide{range.low} + place)} : range;
}

}  // namespace gauntlet::description

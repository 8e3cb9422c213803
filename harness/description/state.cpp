#include "description/state.hpp"

#include <fmt/core.h>

namespace gauntlet::description {
namespace {

[[noreturn]] void refuse_count(const Item& item, Wide count) {
  throw DeadEnd{item.line,
                fmt::format("{} would have a size of {}, and the limits are 0 and {}",
                            title_of(item), narrow(count), kMostValues),
                "Narrow its sizes in the description, the bounds or the call."};
}

std::int64_t checked_count(const Item& item, Wide count) {
  if (count < 0 || count > kMostValues) refuse_count(item, count);
  return narrow(count);
}

}  // namespace

State::State(const Syntax& syntax, const BoundValues& bounds)
    : syntax_(syntax),
      bounds_(bounds),
      values_(syntax.items.size()),
      totals_(syntax.totals.size()),
      runs_(syntax.items.size()),
      number_orders_(syntax.items.size()),
      word_orders_(syntax.items.size()) {
  for (std::size_t total = 0; total < totals_.size(); ++total) reset(total);
}

Wide State::evaluate_parts(const Formula& formula) const {
  if (formula.op == Formula::Op::total) return totals_[formula.index];
  const Wide left = evaluate(formula.parts[0]);
  // The second part may divide by what the first one has found to be 0.
  if (formula.op == Formula::Op::both && left == 0) return 0;
  if (formula.op == Formula::Op::either && left != 0) return 1;
  const auto result = calculate(formula.op, left, evaluate(formula.parts[1]));
  if (!result) throw DeadEnd{0, "a formula divides by zero, or has a negative power"};
  return *result;
}

Range State::counts(const Span& span, const Item& item) const {
  const Range all = range(span);
  if (all.low > kMostValues) refuse_count(item, all.low);
  if (all.high < 0) refuse_count(item, all.high);
  if (all.low > all.high) {
    throw DeadEnd{item.line, fmt::format("{} needs a size from {} to {}, and there is none",
                                         title_of(item), all.low, all.high)};
  }
  return {std::max<std::int64_t>(all.low, 0), std::min(all.high, kMostValues)};
}

std::pair<std::int64_t, std::int64_t> State::sides(const Item& item) const {
  const std::int64_t rows = checked_count(item, evaluate(*item.rows));
  const std::int64_t columns = checked_count(item, evaluate(item.count->low));
  checked_count(item, rows * columns);
  return {rows, columns};
}

std::int64_t State::vertices(const Item& item) const {
  const Range labels = range(item.range);
  return checked_count(item, Wide{labels.high} - labels.low + 1);
}

void State::start(std::size_t sequence, std::int64_t size) {
  runs_[sequence] = {runs_[sequence].number + 1, size, 0};
  for (const std::size_t total : syntax_.items[sequence].start_resets) reset(total);
}

const char* State::order_broken_by(std::size_t id, std::int64_t value) {
  const Item& item = syntax_.items[id];
  return number_orders_[id].broken_by(value, item, runs_[item.sequence]);
}

const char* State::order_broken_by(std::size_t id, const std::string& word) {
  const Item& item = syntax_.items[id];
  return word_orders_[id].broken_by(word, item, runs_[item.sequence]);
}

void State::feed(std::size_t total) {
  const Total& rule = syntax_.totals[total];
  totals_[total] = *calculate(rule.op, totals_[total], evaluate(rule.term));
}

void State::reset(std::size_t total) {
  const Formula::Op op = syntax_.totals[total].op;
  totals_[total] = op == Formula::Op::add ? 0 : op == Formula::Op::least ? kHuge : -kHuge;
}

}  // namespace gauntlet::description

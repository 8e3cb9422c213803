#include "description/bounds.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "description/formula_parser.hpp"
#include "description/printer.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::description {
namespace {

// Finds an interval for each value that is sure to come, from the intervals of those before it. It
// misses ranges that are empty for subtler reasons; the generator reports those.
class RangeCheck {
 public:
  RangeCheck(const Syntax& syntax, const BoundValues& bounds)
      : syntax_(syntax), bounds_(bounds), known_(syntax.items.size()) {}

  void check(const Block& steps) {
    for (const Step& step : steps) {
      if (step.kind == Step::Kind::require && interval(step.rule).is_only(0)) {
        refuse(step.line, fmt::format("'{}' is never true", printable_line(step.rule_text)));
      }
      for (const std::size_t id : step.items) check_item(id);
      if (step.kind == Step::Kind::repeat && is_never_empty(syntax_.items[step.items.front()])) {
        check(step.blocks.front());
      }
    }
  }

 private:
  using Op = Formula::Op;

  struct Interval {
    Wide least = -kHuge;
    Wide most = kHuge;

    bool is_only(Wide number) const { return least == number && most == number; }
  };

  [[noreturn]] void refuse(int line, const std::string& cause) const {
    syntax_.fail(line, "no input fits: " + cause, "Correct this line, or the bounds that it uses.");
  }

  bool is_never_empty(const Item& item) const {
    return !item.count || interval(item.count->low).least > 0;
  }

  void check_item(std::size_t id) {
    const Item& item = syntax_.items[id];
    const Interval values = {interval(item.range.low).least, interval(item.range.high).most};
    if (item.kind != Item::Kind::squares && item.kind != Item::Kind::rounds) known_[id] = values;
    if (item.count) {
      const Wide least = std::max<Wide>(interval(item.count->low).least, 0);
      if (least > std::min<Wide>(interval(item.count->high).most, kMostValues)) {
        refuse(item.line, fmt::format("{} has no size from 0 to {}", title_of(item), kMostValues));
      }
      if (item.distinct && item.kind != Item::Kind::word && least > 0 &&
          least > values.most - values.least + 1) {
        refuse(item.line, fmt::format("the range of {} has fewer than {} distinct values",
                                      title_of(item), narrow(least)));
      }
    }
    if (!is_never_empty(item)) return;
    if (values.least > values.most) {
      refuse(item.line, fmt::format("{} must be at least {} and at most {}", title_of(item),
                                    number_text(item, narrow(values.least)),
                                    number_text(item, narrow(values.most))));
    }
    for (const Formula* end : {&item.range.low, &item.range.high}) {
      const Interval value = interval(*end);
      if (value.least <= INT64_MAX && value.most >= INT64_MIN) continue;
      syntax_.fail(item.line,
                   fmt::format("the range of {} needs more than 64 bits", title_of(item)),
                   R"(Narrow it. A very long number is: word 1..100 of "0-9" starting "1-9")");
    }
  }

  Interval interval(const Formula& formula) const {
    if (formula.op == Op::number) return {formula.number, formula.number};
    if (formula.op == Op::bound) return {bounds_[formula.index], bounds_[formula.index]};
    if (formula.op == Op::value) return known_[formula.index];
    if (formula.op == Op::total) return {};
    const Interval left = interval(formula.parts[0]);
    const Interval right = interval(formula.parts[1]);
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

  const Syntax& syntax_;
  const BoundValues& bounds_;
  std::vector<Interval> known_;
};

Wide bound_value(const Syntax& syntax, const Syntax::Bound& bound, const Bounds& bounds) {
  const auto found = bounds.find(bound.name);
  if (found == bounds.end()) {
    std::vector<std::string> names;
    for (const auto& [name, value] : bounds) names.push_back(name);
    for (const Item& item : syntax.items) {
      if (!item.name.empty() && item.line < bound.line) names.push_back(item.name);
    }
    syntax.fail(bound.line, fmt::format("'{}' is neither an earlier value nor a bound", bound.name),
                names.empty() ? "Give it a value under 'bounds'." : suggest(bound.name, names));
  }
  if (const auto number = parse_integer(found->second)) return *number;
  const auto range = constant_range(found->second, {});
  if (range && range->low == range->high) return range->low;
  syntax.fail(bound.line,
              fmt::format("the bound '{}' is '{}', which is no integer", bound.name,
                          printable_line(excerpt(found->second, 40))),
              "Give it a value such as 100 or 1e9.");
}

}  // namespace

BoundValues bind_bounds(const Syntax& syntax, const Bounds& bounds) {
  BoundValues values;
  for (const Syntax::Bound& bound : syntax.bounds) {
    values.push_back(bound_value(syntax, bound, bounds));
  }
  return values;
}

void refuse_empty_ranges(const Syntax& syntax, const BoundValues& bounds) {
  RangeCheck(syntax, bounds).check(syntax.steps);
}

std::optional<Range> constant_range(const std::string& text, const Bounds& bounds, int places) {
  Syntax syntax;
  Scope scope{syntax};
  try {
    Tokens tokens(text, syntax, 0);
    const Span span = parse_decimal_span(tokens, scope).scaled(places, tokens);
    if (!tokens.at_end()) return std::nullopt;
    const BoundValues values = bind_bounds(syntax, bounds);
    const Range range = State(syntax, values).range(span);
    return range.low <= range.high ? std::optional(range) : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  } catch (const DeadEnd&) {
    return std::nullopt;
  }
}

}  // namespace gauntlet::description

#include "description/bounds.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "description/formula_parser.hpp"
#include "description/intervals.hpp"
#include "description/printer.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::description {
namespace {

// Checks the interval of each value that is sure to come. It misses ranges that are empty for
// subtler reasons; the generator reports those.
class RangeCheck {
 public:
  RangeCheck(const Syntax& syntax, const Call& call)
      : syntax_(syntax), call_(call), known_(syntax, call.bounds) {}

  void check(const Block& steps) {
    for (const Step& step : steps) {
      if (step.kind == Step::Kind::require && known_.of(step.rule).is_only(0)) {
        refuse(step.line, fmt::format("'{}' is never true", printable_line(step.rule_text)));
      }
      for (const std::size_t id : step.items) check_item(id);
      if (step.kind == Step::Kind::repeat && is_never_empty(syntax_.items[step.items.front()])) {
        check(step.blocks.front());
      }
    }
  }

 private:
  [[noreturn]] void refuse(int line, const std::string& cause) const {
    syntax_.fail(line, "no input fits: " + cause, "Correct this line, or the bounds that it uses.");
  }

  bool is_never_empty(const Item& item) const {
    return !item.count || known_.of(item.count->low).least > 0;
  }

  // `shown` says how to write the numbers. The fault is the call's, so it has no line here.
  void check_wish(const Wish& wish, Interval allowed, const Item& item, const Item& shown) const {
    if (!wish.range || (wish.range->low <= allowed.most && wish.range->high >= allowed.least)) {
      return;
    }
    syntax_.fail(
        0,
        fmt::format(
            "the call '{}' is outside the description: on line {}, {} can only be from {} to {}",
            printable_line(excerpt(call_.text, 60)), item.line, title_of(item),
            number_text(shown, narrow(allowed.least)), number_text(shown, narrow(allowed.most))),
        "Correct the call, or widen that range.");
  }

  void check_item(std::size_t id) {
    const Item& item = syntax_.items[id];
    const Interval values = known_.learn(id);
    if (item.count) {
      const Wide least = std::max<Wide>(known_.of(item.count->low).least, 0);
      if (least > std::min<Wide>(known_.of(item.count->high).most, kMostValues)) {
        refuse(item.line, fmt::format("{} has no size from 0 to {}", title_of(item), kMostValues));
      }
      if (item.distinct && item.kind != Item::Kind::word && least > 0 &&
          least > values.most - values.least + 1) {
        refuse(item.line, fmt::format("the range of {} has fewer than {} distinct values",
                                      title_of(item), narrow(least)));
      }
      check_wish(call_.items[id].count, known_.of(*item.count), item, {});
    }
    if (!is_never_empty(item)) return;
    if (values.least > values.most) {
      refuse(item.line, fmt::format("{} must be at least {} and at most {}", title_of(item),
                                    number_text(item, narrow(values.least)),
                                    number_text(item, narrow(values.most))));
    }
    for (const Formula* end : {&item.range.low, &item.range.high}) {
      const Interval value = known_.of(*end);
      if (value.least <= INT64_MAX && value.most >= INT64_MIN) continue;
      syntax_.fail(item.line,
                   fmt::format("the range of {} needs more than 64 bits", title_of(item)),
                   R"(Narrow it. A very long number is: word 1..100 of "0-9" starting "1-9")");
    }
    check_wish(call_.items[id].value, values, item, item);
  }

  const Syntax& syntax_;
  const Call& call_;
  Intervals known_;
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

void refuse_empty_ranges(const Syntax& syntax, const Call& call) {
  RangeCheck(syntax, call).check(syntax.steps);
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

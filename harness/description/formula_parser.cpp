#include "description/formula_parser.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "description/description.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::description {
namespace {

constexpr std::string_view kFormulaExample = "1..2 * max_n";

// A parser by recursive descent, with one level for each strength of operator.
class FormulaParser {
 public:
  FormulaParser(Tokens& tokens, Scope& scope)
      : tokens_(tokens), scope_(scope), syntax_(scope.syntax) {}

  Formula whole() {
    Formula formula = disjunction();
    std::size_t leaves = 0;
    for_each_leaf(formula, [&](const Formula& /*leaf*/) { ++leaves; });
    if (leaves > kMostParts) refuse_size();
    for (const std::size_t id : items_in(formula)) check_visible(id, scope_.block);
    return formula;
  }

 private:
  using Op = Formula::Op;
  static constexpr std::size_t kMostParts = 200;
  static constexpr int kMostDepth = 32;

  [[noreturn]] void refuse_size() const {
    tokens_.fail(fmt::format("this formula has more than {} parts or {} levels of brackets",
                             kMostParts, kMostDepth),
                 "Split it into several 'require' lines.");
  }

  // A part that is used twice counts twice, so that no formula grows without limit.
  Formula copy_of(const Formula& formula) {
    for_each_leaf(formula, [&](const Formula& /*leaf*/) { ++parts_; });
    if (parts_ > kMostParts) refuse_size();
    return formula;
  }

  Formula nested(Formula (FormulaParser::*level)()) {
    if (++depth_ > kMostDepth) refuse_size();
    Formula formula = (this->*level)();
    --depth_;
    return formula;
  }

  Formula disjunction() {
    Formula left = conjunction();
    while (tokens_.accept("or")) left = combine(Op::either, std::move(left), conjunction());
    return left;
  }

  Formula conjunction() {
    Formula left = comparison();
    while (tokens_.accept("and")) left = combine(Op::both, std::move(left), comparison());
    return left;
  }

  // a < b <= c means a < b and b <= c.
  Formula comparison() {
    if (tokens_.accept("not")) return combine(Op::equal, nested(&FormulaParser::comparison), {});
    Formula left = sum();
    std::optional<Formula> chain;
    while (true) {
      const bool is_turned = tokens_.is(">") || tokens_.is(">=");
      Op op = Op::less;
      if (tokens_.accept("<=") || tokens_.accept(">=")) {
        op = Op::at_most;
      } else if (tokens_.accept("==")) {
        op = Op::equal;
      } else if (tokens_.accept("!=")) {
        op = Op::unequal;
      } else if (!tokens_.accept("<") && !tokens_.accept(">")) {
        return chain ? std::move(*chain) : std::move(left);
      }
      Formula right = sum();
      Formula link = combine(op, chain ? copy_of(left) : std::move(left), right);
      if (is_turned) std::swap(link.parts[0], link.parts[1]);
      chain = chain ? combine(Op::both, std::move(*chain), std::move(link)) : std::move(link);
      left = std::move(right);
    }
  }

  Formula sum() {
    Formula left = term();
    while (tokens_.is("+") || tokens_.is("-")) {
      const Op op = tokens_.take().text == "+" ? Op::add : Op::subtract;
      left = combine(op, std::move(left), term());
    }
    return left;
  }

  Formula term() {
    Formula left = factor();
    while (tokens_.is("*") || tokens_.is("/") || tokens_.is("%")) {
      const std::string& sign = tokens_.take().text;
      const Op op = sign == "*" ? Op::multiply : sign == "/" ? Op::divide : Op::remainder;
      left = combine(op, std::move(left), factor());
    }
    return left;
  }

  Formula factor() {
    if (tokens_.accept("-")) return folded(Op::subtract, {}, nested(&FormulaParser::factor));
    Formula base = atom();
    if (!tokens_.accept("^")) return base;
    return folded(Op::power, std::move(base), nested(&FormulaParser::factor));
  }

  // Numbers such as -10^9 are worked out once, since ranges are read for every value.
  static Formula folded(Op op, Formula left, Formula right) {
    if (left.op == Op::number && right.op == Op::number) {
      if (const auto result = calculate(op, left.number, right.number)) {
        return number_formula(*result);
      }
    }
    return combine(op, std::move(left), std::move(right));
  }

  Formula atom() {
    if (++parts_ > kMostParts) refuse_size();
    if (tokens_.accept("(")) return closed(nested(&FormulaParser::disjunction));
    const Token& token = tokens_.peek();
    if (token.kind == Token::Kind::number) {
      if (token.places > 0) {
        tokens_.fail(fmt::format("{} is not an integer", token.text),
                     "Write a value with a point as: x: decimal 0..1.5 places 2");
      }
      return number_formula(tokens_.take().number);
    }
    if (token.kind != Token::Kind::word || is_reserved(token.text)) {
      tokens_.fail_expecting("a number or a name", kFormulaExample);
    }
    tokens_.take();
    return tokens_.accept("(") ? closed(call(token.text)) : named(token.text, Item::Kind::integer);
  }

  Formula closed(Formula formula) {
    tokens_.expect(")", "2 * (n + 1)");
    return formula;
  }

  Formula call(const std::string& function) {
    static const std::vector<std::string> functions = {"min",   "max",    "abs",        "sum",
                                                       "count", "length", "blank_lines"};
    if (!has(functions, function)) {
      tokens_.fail(fmt::format("unknown function '{}'", function), suggest(function, functions));
    }
    if (function == "length" || function == "blank_lines") {
      if (!find_item(tokens_.peek().text)) tokens_.fail_expecting("an earlier name", "length(s)");
      return named(tokens_.take().text,
                   function == "length" ? Item::Kind::word : Item::Kind::squares);
    }
    const bool is_alone = tokens_.peek().kind == Token::Kind::word && tokens_.is(")", 1);
    if (const auto id = find_item(tokens_.peek().text); id && is_alone && function == "count") {
      tokens_.take();
      return total(Op::add, number_formula(1), {*id});
    }
    if (is_alone && function != "abs" && !find_item(tokens_.peek().text)) refuse_unknown_value();
    Formula first = nested(&FormulaParser::disjunction);
    if (function == "abs") {
      return combine(Op::greatest, first, combine(Op::subtract, {}, copy_of(first)));
    }
    const Op op = function == "min" ? Op::least : function == "max" ? Op::greatest : Op::add;
    if (op != Op::add && tokens_.is(",")) {
      while (tokens_.accept(",")) {
        first = combine(op, std::move(first), nested(&FormulaParser::disjunction));
      }
      return first;
    }
    const std::vector<std::size_t> items = items_in(first);
    if (function == "count") first = combine(Op::unequal, std::move(first), {});
    return total(op, std::move(first), items);
  }

  [[noreturn]] void refuse_unknown_value() const {
    const std::string& name = tokens_.peek().text;
    std::vector<std::string> names;
    for (const Item& item : syntax_.items) {
      if (!item.name.empty()) names.push_back(item.name);
    }
    tokens_.fail(fmt::format("'{}' is no earlier value", excerpt(name, 40)), suggest(name, names));
  }

  // The last of `items` feeds the total. It runs over those of that item's sequences that have
  // ended, or else over the rounds so far of the innermost one.
  Formula total(Op op, Formula term, const std::vector<std::size_t>& items) {
    if (items.empty() || has_total(term)) {
      tokens_.fail("sum, count, min and max of one formula need an earlier value, and do not nest",
                   "For example: require sum(n * m) <= 1000");
    }
    Item& last = syntax_.items[items.back()];
    if (last.kind == Item::Kind::rounds) {
      tokens_.fail(fmt::format("'{}' is no value", last.name), "Count a value of its rounds.");
    }
    const auto is_namesake = [&](const Item& other) { return other.name == last.name; };
    if (std::ranges::count_if(syntax_.items, is_namesake) > 1) {
      tokens_.fail(fmt::format("several values are named '{}'", last.name), "Rename the others.");
    }
    for (const std::size_t id : items) {
      if (id != items.back()) check_visible(id, last.block);
    }
    std::vector<std::size_t> sequences = last.repeats;
    if (last.is_list()) sequences.push_back(items.back());
    auto ended = std::ranges::mismatch(sequences, scope_.repeats).in1;
    const std::size_t index = syntax_.totals.size();
    if (ended != sequences.begin() && ended == sequences.end()) {
      syntax_.items[*--ended].start_resets.push_back(index);
    } else if (ended != sequences.begin()) {
      syntax_.items[*(ended - 1)].round_resets.push_back(index);
    }
    last.feeds.push_back(index);
    syntax_.totals.push_back({op, std::move(term), {ended, sequences.end()}});
    return {.op = Op::total, .index = index};
  }

  std::optional<std::size_t> find_item(const std::string& name) const {
    for (std::size_t id = syntax_.items.size(); id-- > 0 && !name.empty();) {
      if (syntax_.items[id].name == name) return id;
    }
    return std::nullopt;
  }

  Formula named(const std::string& name, Item::Kind kind) {
    if (const auto id = find_item(name)) {
      const bool is_round = kind == Item::Kind::integer && has(scope_.repeats, *id);
      if (syntax_.items[*id].kind == kind || is_round) return value_formula(*id);
      tokens_.fail(fmt::format("'{}' is of a kind that cannot stand here", name),
                   "A formula takes integers, length(WORD), blank_lines(BOARD) and count(NAME).");
    }
    auto bound = std::ranges::find(syntax_.bounds, name, &Syntax::Bound::name);
    if (bound == syntax_.bounds.end()) bound = syntax_.bounds.insert(bound, {name, tokens_.line()});
    return {.op = Op::bound, .index = static_cast<std::size_t>(bound - syntax_.bounds.begin())};
  }

  void check_visible(std::size_t id, std::size_t block) const {
    const Item& item = syntax_.items[id];
    if ((!item.is_list() || has(scope_.repeats, id)) && scope_.encloses(item.block, block)) return;
    tokens_.fail(fmt::format("'{}' has no single value here", item.name),
                 fmt::format("Use sum({0}), min({0}), max({0}) or count({0}).", item.name));
  }

  Tokens& tokens_;
  Scope& scope_;
  Syntax& syntax_;
  std::size_t parts_ = 0;
  int depth_ = 0;
};

Formula parse_decimal_end(Tokens& tokens, Scope& scope, int& places) {
  const bool is_negative = tokens.is("-");
  const Token& token = tokens.peek(is_negative ? 1 : 0);
  places = token.places;
  if (places == 0) return parse_formula(tokens, scope);
  tokens.accept("-");
  tokens.take();
  return number_formula(is_negative ? -token.number : token.number);
}

// 1-100 in place of a range is a slip, but 1e9-1 is a number.
void refuse_range_with_dash(const Formula& lone, const Tokens& tokens) {
  if (lone.op != Formula::Op::subtract) return;
  const Formula& low = lone.parts[0];
  const Formula& high = lone.parts[1];
  if (low.op != Formula::Op::number || high.op != Formula::Op::number || low.number > high.number) {
    return;
  }
  tokens.fail(fmt::format("{}-{} is a difference, not a range", low.number, high.number),
              fmt::format("Write {}..{}", low.number, high.number));
}

}  // namespace

bool Scope::encloses(std::size_t outer, std::size_t inner) const {
  while (inner != outer && inner != 0) inner = outer_blocks[inner];
  return inner == outer;
}

Formula parse_formula(Tokens& tokens, Scope& scope) { return FormulaParser(tokens, scope).whole(); }

Span parse_span(Tokens& tokens, Scope& scope) {
  Span span{.low = parse_formula(tokens, scope)};
  span.is_exact = !tokens.accept("..");
  if (span.is_exact) refuse_range_with_dash(span.low, tokens);
  span.high = span.is_exact ? span.low : parse_formula(tokens, scope);
  return span;
}

Span DecimalSpan::scaled(int places, const Tokens& tokens) const {
  if (std::max(low_places, high_places) > places) {
    tokens.fail(fmt::format("an end of this range has more than {}",
                            plural(static_cast<std::size_t>(places), "place")),
                "Round it, or allow more places.");
  }
  const auto scale = [&](const Formula& end, int own_places) {
    return combine(Formula::Op::multiply, end, number_formula(power_of_ten(places - own_places)));
  };
  return {scale(digits.low, low_places), scale(digits.high, high_places)};
}

DecimalSpan parse_decimal_span(Tokens& tokens, Scope& scope) {
  DecimalSpan span;
  span.digits.high = span.digits.low = parse_decimal_end(tokens, scope, span.low_places);
  span.high_places = span.low_places;
  if (tokens.accept("..")) {
    span.digits.high = parse_decimal_end(tokens, scope, span.high_places);
  } else {
    refuse_range_with_dash(span.digits.low, tokens);
  }
  return span;
}

}  // namespace gauntlet::description

#include "guess/numbers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <set>

#include "support/text.hpp"

namespace gauntlet::guess {
namespace {

// Formulas stay far from overflowing.
constexpr std::int64_t kLargestKnown = 2'000'000'000'000'000'000;
constexpr std::int64_t kLargestFactor = 2'000'000'000;

bool is_small(const Known& known) {
  return known.least >= -kLargestFactor && known.most <= kLargestFactor;
}

// A formula of one or two known integers, {0} and {1}, that may bound a value. Many of them hold by
// chance, so most count only where values reach them.
struct Form {
  const char* text;
  std::int64_t (*value)(std::int64_t, std::int64_t);
  std::size_t reached;  // with how many different values
  bool has_two = false;
};

// In each list the tighter forms come first.
using I = std::int64_t;
constexpr Form kUpperForms[] = {
    {"{0}/2", [](I a, I) { return a / 2; }, 3},
    {"{0}-{1}", [](I a, I b) { return a - b; }, 3, true},
    {"{0}-1", [](I a, I) { return a - 1; }, 0},
    {"{0}", [](I a, I) { return a; }, 0},
    {"{0}+1", [](I a, I) { return a + 1; }, 2},
    {"{0}+{1}", [](I a, I b) { return a + b; }, 3, true},
    {"2*{0}", [](I a, I) { return 2 * a; }, 2},
    {"{0}*({0}-1)/2", [](I a, I) { return a * (a - 1) / 2; }, 2},
    {"{0}*({0}-1)", [](I a, I) { return a * (a - 1); }, 2},
    {"{0}*{1}-1", [](I a, I b) { return a * b - 1; }, 2, true},
    {"{0}*{1}", [](I a, I b) { return a * b; }, 2, true},
    {"{0}*{0}", [](I a, I) { return a * a; }, 2},
};
constexpr Form kLowerForms[] = {
    {"{0}+1", [](I a, I) { return a + 1; }, 0},
    {"{0}", [](I a, I) { return a; }, 0},
    {"{0}-1", [](I a, I) { return a - 1; }, 2},
    {"-{0}", [](I a, I) { return -a; }, 2},
};

struct Term {
  const Form* form;
  const Known* first;
  const Known* second;

  std::int64_t at(std::size_t round) const {
    return form->value(first->values[round], second->values[round]);
  }
  std::string text() const {
    return fmt::format(fmt::runtime(form->text), first->name, second->name);
  }
};

// One end of a range: the outermost value, and the formulas that no value goes beyond.
class RangeEnd {
 public:
  RangeEnd(const Numbers& values, const Rounds& rounds, const Scope& scope, bool is_upper)
      : scope_(scope), is_upper_(is_upper), count_(values.size()), extreme_(values[0]) {
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (outermost_.empty() || outermost_.back().first != rounds[i]) {
        outermost_.emplace_back(rounds[i], values[i]);
      }
      if (is_beyond(values[i], outermost_.back().second)) outermost_.back().second = values[i];
      if (is_beyond(values[i], extreme_)) extreme_ = values[i];
    }
  }

  std::string text(bool widens) {
    for (const Form& form : is_upper_ ? std::span<const Form>(kUpperForms) : kLowerForms) {
      for (const Known& first : scope_.known) {
        if (!form.has_two) consider({&form, &first, &first});
        for (const Known& second : scope_.known) {
          if (form.has_two && &first != &second) consider({&form, &first, &second});
        }
      }
    }
    std::vector<std::string> ends;
    ends.reserve(terms_.size() + 1);
    if (std::ranges::none_of(terms_, [&](const Term& term) { return spans_values(term); })) {
      ends.push_back(std::to_string(widens ? widened_end() : extreme_));
    }
    for (const Term& term : terms_) ends.push_back(term.text());
    if (ends.size() == 1) return ends[0];
    return fmt::format("{}({})", is_upper_ ? "min" : "max", join(ends, ", "));
  }

 private:
  bool is_beyond(std::int64_t one, std::int64_t other) const {
    return is_upper_ ? one > other : one < other;
  }

  // The next of 9, 99, 999 and so on. Cases without 0 or negative values may have a reason.
  std::int64_t widened_end() const {
    if (is_upper_ != (extreme_ > 0)) return is_upper_ ? extreme_ : std::min<I>(extreme_, 1);
    // A larger value might not fit the type that the statement has in mind.
    if (std::abs(static_cast<double>(extreme_)) >= 1e9 || std::abs(extreme_) <= 1) return extreme_;
    // A single value in the millions suggests that any int will do.
    if (extreme_ >= 1'000'000 && outermost_.size() == count_ && !scope_.repeats) return INT32_MAX;
    std::int64_t round = 9;
    for (; round < std::abs(extreme_); round = 10 * round + 9) {
      // A case that ends at 100 or 1000 was most likely written for the statement's limit.
      if (round + 1 == std::abs(extreme_)) return extreme_;
    }
    return is_upper_ ? round : -round;
  }

  bool holds(const Term& term) const {
    std::set<std::int64_t> reached;
    for (const auto& [round, value] : outermost_) {
      const std::int64_t end = term.at(round);
      if (is_beyond(value, end)) return false;
      if (value == end && reached.size() < term.form->reached) reached.insert(end);
    }
    return reached.size() == term.form->reached;
  }

  // Whether the term ever cuts off a value that the constant end allows.
  bool narrows(const Term& term) const {
    for (std::size_t round = 0; round < scope_.owners.size(); ++round) {
      if (is_beyond(extreme_, term.at(round))) return true;
    }
    return false;
  }

  // Whether `loose` follows from `tight`. The cases alone do not show it for a formula that the
  // earlier ranges know nothing of.
  bool implies(const Term& tight, const Term& loose) const {
    if (tight.form->reached > 0 && loose.form->reached == 0 && tight.first != loose.first) {
      return false;
    }
    for (std::size_t round = 0; round < scope_.owners.size(); ++round) {
      if (is_beyond(tight.at(round), loose.at(round))) return false;
    }
    return true;
  }

  // Whether statements seldom have such a bound: a count from outside a repeat as the lower end of
  // a value in it, or in one formula with such a value.
  bool is_far_fetched(const Term& term) const {
    const auto is_outer = [&](const Known* known) {
      return known < scope_.known.data() + scope_.inherited;
    };
    const auto is_outer_count = [&](const Known* known) {
      return known->is_count && is_outer(known);
    };
    if (!is_outer_count(term.first) && !is_outer_count(term.second)) return false;
    return is_outer(term.first) != is_outer(term.second) || (!is_upper_ && term.form->reached == 0);
  }

  void consider(const Term& term) {
    constexpr std::size_t kMostTerms = 3;
    constexpr std::size_t kFewestRounds = 5;
    constexpr std::size_t kFewestIfFarFetched = 16;
    if (term.first->least == term.first->most || term.second->least == term.second->most) return;
    if (scope_.fit == Fit::wide && term.form->reached > 0 && !term.first->is_count) return;
    if (term.form->reached > 0 && !(is_small(*term.first) && is_small(*term.second))) return;
    if (term.form->reached > 0 && outermost_.size() < kFewestRounds) return;
    if (is_far_fetched(term) && outermost_.size() < kFewestIfFarFetched) return;
    if (!holds(term) || !narrows(term)) return;
    if (std::ranges::any_of(terms_, [&](const Term& kept) { return implies(kept, term); })) return;
    std::erase_if(terms_, [&](const Term& kept) { return implies(term, kept); });
    if (terms_.size() < kMostTerms) terms_.push_back(term);
  }

  // Whether the values go about as far as the term ever does, so that no constant end is needed.
  bool spans_values(const Term& term) const {
    if (term.form->has_two) return false;
    const auto reach = static_cast<double>(extreme_);
    return std::ranges::all_of(std::array{term.first->least, term.first->most}, [&](I known) {
      const std::int64_t end = term.form->value(known, known);
      return !is_beyond(end, extreme_) ||
             std::abs(static_cast<double>(end) - reach) < std::abs(reach) / 20;
    });
  }

  const Scope& scope_;
  bool is_upper_;
  std::size_t count_;
  std::int64_t extreme_;
  std::vector<std::pair<std::uint32_t, std::int64_t>> outermost_;  // a value for each round
  std::vector<Term> terms_;
};

std::string range_text(const Numbers& values, const Rounds& rounds, const Scope& scope,
                       bool widens) {
  if (std::string same = scope.name_of(values, rounds); !same.empty()) return same;
  const std::string lower = RangeEnd(values, rounds, scope, false).text(widens);
  const std::string upper = RangeEnd(values, rounds, scope, true).text(widens);
  return lower == upper ? lower : lower + ".." + upper;
}

// Whether the two are never equal, although chance would have made them so `enough` times.
bool avoid_each_other(const Numbers& one, const Numbers& other, double enough) {
  double chances = 0;
  bool below = false;
  bool above = false;
  for (std::size_t i = 0; i < one.size(); ++i) {
    if (one[i] == other[i]) return false;
    (one[i] < other[i] ? below : above) = true;
    chances += 1 / (1 + std::abs(static_cast<double>(one[i]) - static_cast<double>(other[i])));
  }
  return below && above && chances >= enough;
}

// "count(a < 0) == k" and the like, where a known integer says how many values are of a kind.
std::string rule_of_tally(const std::string& name, const Numbers& values, const Rounds& rounds,
                          const Scope& scope) {
  constexpr std::size_t kFewestRounds = 4;
  if (scope.owners.size() < kFewestRounds) return "";
  for (const std::string_view sign : {"<", "==", ">"}) {
    Numbers tallies(scope.owners.size());
    std::size_t total = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (sign != (values[i] < 0 ? "<" : values[i] > 0 ? ">" : "==")) continue;
      ++tallies[rounds[i]];
      ++total;
    }
    const std::string count = scope.name_of(tallies, scope.each_round());
    if (total < values.size() && !count.empty()) {
      return fmt::format("count({} {} 0) == {}", name, sign, count);
    }
  }
  return "";
}

}  // namespace

Scope Scope::inner(const Rounds& its_owners, bool it_repeats) const {
  Scope scope{.owners = its_owners,
              .repeats = it_repeats,
              .inherited = known.size(),
              .slots = slots,
              .fit = fit};
  for (const std::uint32_t owner : its_owners) scope.inputs.push_back(inputs[owner]);
  for (const Known& outer : known) {
    Numbers values;
    values.reserve(its_owners.size());
    for (const std::uint32_t owner : its_owners) values.push_back(outer.values[owner]);
    scope.known.push_back({outer.name, std::move(values), outer.least, outer.most, outer.is_count});
  }
  return scope;
}

void Scope::add(const std::string& name, Numbers values, bool is_count) {
  constexpr std::size_t kMostKnown = 16;
  const auto [least, most] = std::ranges::minmax(values);
  if (least < -kLargestKnown || most > kLargestKnown || known.size() == kMostKnown) return;
  known.push_back({name, std::move(values), least, most, is_count});
}

Rounds Scope::each_round() const {
  Rounds rounds(owners.size());
  std::iota(rounds.begin(), rounds.end(), 0);
  return rounds;
}

std::string Scope::name_of(const Numbers& values, const Rounds& rounds) const {
  for (const Known& one : known) {
    const auto at = [&](std::uint32_t round) { return one.values[round]; };
    if (one.least < one.most && std::ranges::equal(values, rounds, {}, {}, at)) return one.name;
  }
  return "";
}

std::optional<Numbers> integers_of(const Tokens& tokens) {
  Numbers values;
  values.reserve(tokens.size());
  for (const std::string_view token : tokens) {
    const auto value = plain_integer(token);
    if (!value) return std::nullopt;
    values.push_back(*value);
  }
  return values;
}

std::optional<Decimals> decimals_of(const Tokens& tokens) {
  const auto places_of = [](std::string_view token) {
    return token.size() - std::min(token.find('.'), token.size() - 1) - 1;
  };
  if (!std::ranges::all_of(tokens, is_numeral)) return std::nullopt;
  std::size_t fewest = SIZE_MAX;
  std::size_t most = 0;
  for (const std::string_view token : tokens) {
    fewest = std::min(fewest, places_of(token));
    most = std::max(most, places_of(token));
  }
  if (most == 0 || most > 18) return std::nullopt;
  Numbers scaled;
  for (const std::string_view token : tokens) {
    const auto value =
        parse_integer(replace_all(token, ".", "") + std::string(most - places_of(token), '0'));
    if (!value) return std::nullopt;
    scaled.push_back(*value);
  }
  const auto [least, greatest] = std::ranges::minmax_element(scaled);
  std::string kind = fmt::format("decimal {}..{} places {}{}", tokens[least - scaled.begin()],
                                 tokens[greatest - scaled.begin()],
                                 fewest < most ? fmt::format("{}..", fewest) : "", most);
  return Decimals{std::move(scaled), std::move(kind)};
}

std::string range_of(const Numbers& values, const Rounds& rounds, const Scope& scope) {
  return range_text(values, rounds, scope, false);
}

std::string range_of_values(const Numbers& values, const Rounds& rounds, const Scope& scope) {
  const auto [least, most] = std::ranges::minmax(values);
  return range_text(values, rounds, scope, scope.fit == Fit::wide && least < most);
}

std::string order_of(const Numbers& values, const Rounds& groups) {
  constexpr std::size_t kFewestSteps = 4;
  constexpr std::size_t kFewestUnorderedSteps = 6;
  std::size_t rises = 0;
  std::size_t falls = 0;
  bool distinct = true;
  for (std::size_t start = 0, end = 0; start < groups.size(); start = end) {
    for (end = start + 1; end < values.size() && groups[end] == groups[start]; ++end) {
      rises += values[end] > values[end - 1] ? 1 : 0;
      falls += values[end] < values[end - 1] ? 1 : 0;
    }
    if (!distinct) continue;
    Numbers group(values.data() + start, values.data() + end);
    std::ranges::sort(group);
    distinct = std::ranges::adjacent_find(group) == group.end();
  }
  if (rises + falls < (rises > 0 && falls > 0 ? kFewestUnorderedSteps : kFewestSteps)) return "";
  std::string words = distinct ? " distinct" : "";
  if (falls == 0) words += " sorted";
  if (rises == 0) words += " descending";
  return words;
}

std::vector<std::string> rules_of_value(const std::string& name, const Numbers& values,
                                        const Scope& scope, std::size_t known_before) {
  constexpr std::size_t kFewestOfOneParity = 7;
  constexpr std::size_t kFewestChosen = 12;
  constexpr double kEnoughMisses = 2;
  std::vector<std::string> rules;
  const auto is_odd = [](std::int64_t value) { return value % 2 != 0; };
  const auto is_like_first = [&](std::int64_t value) { return is_odd(value) == is_odd(values[0]); };
  if (std::ranges::all_of(values, is_like_first) &&
      std::set(values.begin(), values.end()).size() >= kFewestOfOneParity) {
    rules.push_back(fmt::format("{} % 2 {} 0", name, is_odd(values[0]) ? "!=" : "=="));
  } else if (avoid_each_other(values, Numbers(values.size()), kEnoughMisses)) {
    rules.push_back(name + " != 0");
  }
  if (scope.fit == Fit::wide) return rules;
  // Cases that a person chose would show equal values on a line, if those were allowed.
  const bool is_chosen = !scope.repeats && values.size() >= kFewestChosen;
  for (const Known& earlier : std::span(scope.known).subspan(known_before)) {
    if (avoid_each_other(values, earlier.values, is_chosen ? 0 : kEnoughMisses)) {
      rules.push_back(name + " != " + earlier.name);
    }
  }
  return rules;
}

std::string rule_of_sum(const std::string& name, const Numbers& values, const Rounds& rounds,
                        const Scope& scope) {
  constexpr std::size_t kFewestSums = 8;
  if (std::string rule = rule_of_tally(name, values, rounds, scope); !rule.empty()) return rule;
  Numbers sums(scope.owners.size());
  std::size_t split_sums = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (values[i] < 0 || values[i] > kLargestFactor) return "";
    if (values[i] > 0 && sums[rounds[i]] > 0) ++split_sums;
    sums[rounds[i]] += values[i];
  }
  if (split_sums < 3 || sums.size() < 3) return "";
  const auto [least, most] = std::ranges::minmax(values);
  if (least == most) return "";
  if (std::ranges::count(sums, sums[0]) == std::ssize(sums)) {
    return fmt::format("sum({}) == {}", name, sums[0]);
  }
  for (const Known& earlier : scope.known) {
    if (!std::ranges::equal(sums, earlier.values, std::less_equal())) continue;
    std::size_t reached = 0;
    for (std::size_t i = 0; i < sums.size(); ++i) reached += sums[i] == earlier.values[i] ? 1 : 0;
    if (reached < 2 || most <= 1) continue;
    return fmt::format("sum({}) {} {}", name, reached == sums.size() ? "==" : "<=", earlier.name);
  }
  return least == 0 && !has(sums, 0) && sums.size() >= kFewestSums
             ? fmt::format("sum({}) > 0", name)
             : "";
}

}  // namespace gauntlet::guess

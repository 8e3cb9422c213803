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

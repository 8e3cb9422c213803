// What the numbers at one place of an input have in common: their order, and how they
// relate to earlier ones. Each function returns a piece of a description.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "guess/outline.hpp"

namespace gauntlet::guess {

using Numbers = std::vector<std::int64_t>;

// Products and sums of values up to this size stay far from overflowing.
inline constexpr std::int64_t kLargestFactor = 2'000'000'000;

// How near a description keeps to the cases. See guess.hpp.
enum class Fit : std::uint8_t { close, wide };

// An integer that later formulas may use.
struct Known {
  std::string name;
  Numbers values;  // one for each round of the scope
  std::int64_t least = 0;
  std::int64_t most = 0;
  bool is_count = false;  // of a list or a repeat
};

// The top level, or the inside of a repeat or a choice, with all its rounds.
struct Scope {
  Rounds owners;  // for each round, the enclosing round
  Rounds inputs;  // for each round, the input that it is in
  bool repeats = false;
  std::vector<Known> known;
  std::size_t inherited = 0;       // how many of them are from enclosing scopes
  std::vector<std::string> slots;  // their names
  Numbers last_list;
  std::string last_list_count;
  Fit fit = Fit::close;

  Scope inner(const Rounds& its_owners, bool it_repeats) const;
  void add(const std::string& name, Numbers values, bool is_count = false);
  // 0, 1, 2 and so on: the rounds of a value that stands once in each.
  Rounds each_round() const;
  // The name of a known integer that varies, and always has these values. Empty if there is none.
  std::string name_of(const Numbers& values, const Rounds& rounds) const;
};

// Nothing unless all tokens are plain integers.
std::optional<Numbers> integers_of(const Tokens& tokens);

struct Decimals {
  Numbers scaled;    // without the point
  std::string kind;  // "decimal 0.5..9 places 0..2"
};
// Nothing unless all tokens are numbers that a description can hold.
std::optional<Decimals> decimals_of(const Tokens& tokens);

// " distinct sorted" and the like, as far as it holds within each run of equal `groups`.
// Without groups, it is empty.
std::string order_of(const Numbers& values, const Rounds& groups);

// Formulas for `require`, about a value that stands once in each round. The known values
// from `known_before` on are on the same line.
std::vector<std::string> rules_of_value(const std::string& name, const Numbers& values,
                                        const Scope& scope, std::size_t known_before);
// The same about the sum or the count of the values in each round. Empty if there is no such rule.
std::string rule_of_sum(const std::string& name, const Numbers& values, const Rounds& rounds,
                        const Scope& scope);

}  // namespace gauntlet::guess

// Rules that cases may follow and a description cannot state. Most inputs of such a description
// would be invalid, and only mislead. So each function here throws Unclear if it finds its rule.
// `groups` marks the runs of values that belong to one list or one repeat.
#pragma once

#include <set>
#include <string>

#include "guess/shapes.hpp"

namespace gauntlet::guess {

struct Unclear {
  std::string reason;
};

// Values that are never beyond their own place in the list, or never equal to it.
void refuse_rule_of_place(const Numbers& values, const Rounds& groups);
// A given number of different values in each round, or values that never come three times.
void refuse_rule_of_variety(const Numbers& values, const Rounds& rounds, const Scope& scope);
// A table that is the same in every input, or lines whose first two values identify them.
void refuse_rule_of_rows(const Rows& rows);
// Many different values that are all prime.
void refuse_primes(const Numbers& values);
// Two lists of one length, where each value of one is on the same side of its partner.
void refuse_paired_lists(const Numbers& one, const Numbers& other);
// Brackets that match, numbers among other text, and letters that never come twice in a word.
void refuse_rule_of_words(const Tokens& tokens, const Rounds& rounds, bool has_given_length);

// Finds names that an input first lists and then uses.
class EarlierWords {
 public:
  // Call it for the words of each place in turn. `inputs` has the input that each one is from.
  void refuse_references(const Tokens& tokens, const Rounds& inputs);

 private:
  std::set<std::pair<std::uint32_t, std::string_view>> seen_;
};

// A square table whose two halves or whose diagonal follow a rule.
void refuse_mirrored_table(const Rows& rows);

}  // namespace gauntlet::guess

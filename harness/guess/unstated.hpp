// Rules that cases may follow and a description cannot state. Most inputs of such a description
// would be invalid, and only mislead. So each function here throws Unclear if it finds its rule.
// `groups` marks the runs of values that belong to one list or one repeat.
#pragma once

#include <string>

#include "guess/shapes.hpp"

namespace gauntlet::guess {

struct Unclear {
  std::string reason;
};

// Values that are never beyond their own place in the list, or never equal to it.
void refuse_rule_of_place(const Numbers& values, const Rounds& groups);
// Two lists of one length, where each value of one is on the same side of its partner.
void refuse_paired_lists(const Numbers& one, const Numbers& other);
// Brackets that match, numbers among other text, and letters that never come twice in a word.
void refuse_rule_of_words(const Tokens& tokens, const Rounds& rounds, bool has_given_length);
// A square table whose two halves or whose diagonal follow a rule.
void refuse_mirrored_table(const Rows& rows);

}  // namespace gauntlet::guess

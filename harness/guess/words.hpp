// What the words at one place of an input have in common.
#pragma once

#include <string>
#include <vector>

#include "guess/numbers.hpp"

namespace gauntlet::guess {

std::string in_quotes(std::string_view text);

// The characters of the tokens, in quotes. Letters or digits of which the cases seem to show only a
// part are completed.
std::string alphabet_of(const Tokens& tokens);
Numbers lengths_of(const Tokens& tokens);
// Numbers that are in the same order as the tokens.
Numbers ranks_of(const Tokens& tokens);

// `one of "a" "b"`, if there are few different tokens and they keep coming. Otherwise it is empty.
std::string vocabulary_of(const Tokens& tokens, bool even_if_rare = false);
// "word 1..9 of ...". It may throw Unclear.
std::string word_kind(const Tokens& tokens, const Rounds& rounds, const Scope& scope);

// Cuts tokens that have one pattern, such as 12:30 and 9:05, into its pieces: a list for each
// piece. Empty if there is no such pattern.
std::vector<Tokens> pieces_of(const Tokens& tokens);

}  // namespace gauntlet::guess

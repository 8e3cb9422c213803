// Works out the description of an input from the inputs that a problem has.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gauntlet::guess {

// Raise this with any change that gives other descriptions. Stored explanations are then made
// again.
inline constexpr int kVersion = 3;

struct Guess {
  // It accepts every input that it was made from. If it is empty, `obstacle` says why.
  std::string description;
  std::string obstacle;  // "its cases show no structure: ..."
};

// The same inputs, in any order, give the same result on every machine.
Guess guess_description(std::vector<std::string_view> inputs);

// A description that takes the cases for mere examples: its ranges go on to round numbers, and it
// leaves out the rules that may hold by chance. Words in no clear pattern are lines of text. Many
// of its inputs may be invalid, so use it only where something else can tell. Empty if there is
// none.
std::string guess_wide_description(std::vector<std::string_view> inputs);

// Whether a description still has the comment that marks it as worked out.
bool is_guessed(std::string_view description);

// Adds comments below that mark, which name the words that only the mark keeps from students.
std::string with_warning(std::string description, const std::vector<std::string>& secrets);

}  // namespace gauntlet::guess

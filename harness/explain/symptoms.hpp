// Mistakes that show in the output of any problem.
#pragma once

#include <string>
#include <vector>

#include "explain/trials.hpp"

namespace gauntlet::explain {

// A sentence for a student, where one pattern accounts for every failure among the trials: extra
// text, lines out of order, spacing, letter case, punctuation, 32-bit wrap-around, or numbers off
// by one. Otherwise it is empty.
std::string general_diagnosis(const std::vector<Trial>& trials);

// Splits text into tokens, and also numbers from the text that touches them: "total=12." gives
// "total=", "12" and ".".
std::vector<std::string> pieces_of(const std::string& text);

// The text's tokens with single spaces, on lines that are not blank.
std::vector<std::string> normal_lines(const std::string& text);

}  // namespace gauntlet::explain

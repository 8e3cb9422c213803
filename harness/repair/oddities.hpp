// What looks wrong in a source, judged from its tokens and its indentation alone.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "source/lexer.hpp"

namespace gauntlet::repair {

// This is no parser: right programs have oddities too. But the edit that mends a program takes more
// of them away than other edits do, and counting them costs far less than compiling.
struct Oddities {
  int weight = 0;
  std::vector<int> lines;
  int uneven_lines = 0;  // whose indentation does not fit the braces; `weight` leaves them out
  int open_braces = 0;   // the number of { less the number of }
};
Oddities oddities_of(std::string_view text, source::Syntax syntax);

// Whether the token is a string or a character that lacks its closing quote.
bool is_unclosed(const source::Token& token);
// The columns that `text` takes at the start of a line. A tab reaches the next multiple of `tab`.
int width_of(std::string_view text, int tab);
// The offset at which the line of `offset` starts.
std::size_t line_start(std::string_view text, std::size_t offset);

}  // namespace gauntlet::repair

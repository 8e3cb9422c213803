// Repeats of one line that are a graph or a board. Each function returns what follows the name in
// a description, or nothing if the repeat is not of its kind.
#pragma once

#include <string>
#include <vector>

#include "guess/numbers.hpp"

namespace gauntlet::guess {

// A repeat whose body is one line.
struct Rows {
  const std::vector<const Line*>& lines;
  const Rounds& owners;  // for each line, its round of `scope`
  const Scope& scope;    // that the repeat stands in
  std::string count;     // a formula
};

// "[m]: graph on 1..n simple", from the first two values of each line.
std::string graph_of(const Rows& rows);
// "[h][w]: squares ..."
std::string board_of(const Rows& rows);

}  // namespace gauntlet::guess

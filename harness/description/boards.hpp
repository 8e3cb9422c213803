// Checks and makes boards.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "description/state.hpp"

namespace gauntlet::description {

struct Grid {
  std::size_t columns = 0;
  std::string squares;  // row by row

  std::size_t rows() const { return columns == 0 ? 0 : squares.size() / columns; }
  bool is_outer(std::size_t at) const {
    return at < columns || at + columns >= squares.size() || at % columns == 0 ||
           at % columns == columns - 1;
  }
};

// Which of the item's rules the board breaks.
std::optional<std::string> board_fault(const Item& item, const Grid& grid, const State& state);
std::int64_t blank_lines(const Item& item, const Grid& grid);
// The walls on a path that passes as few as possible. It breaks the border only at its own ends.
// Nothing if there is no such path.
std::optional<std::vector<std::size_t>> walls_in_the_way(const BoardRules& rules, const Grid& grid);

const std::vector<std::string>& board_families();
const std::vector<std::string>& family_settings();
// An empty family is any. `settings` are NAME=LOW..HIGH. Where the rules are tight, the board may
// break one.
Grid make_board(const Item& item, const State& state, const std::string& family,
                const std::vector<std::string>& settings, Random& random);

}  // namespace gauntlet::description

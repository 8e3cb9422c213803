// Reads an input by its description. This is the validator.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "description/cursor.hpp"
#include "description/state.hpp"

namespace gauntlet::description {

struct Entry;
// The entries of one pass through a block, in the order of its items.
using Round = std::vector<Entry>;

// What an input holds for one item. Each word is a round of its own, with one entry of letters.
struct Entry {
  std::size_t item = 0;
  bool is_letters = false;
  std::vector<std::int64_t> numbers;  // values, or places in an alphabet; row by row
  std::int64_t columns = 0;           // of a matrix or a board
  Range range;                        // that the numbers had to be in
  std::vector<Round> rounds;          // also the one branch of a choice

  std::int64_t cut = 0;  // how much the shrinker wants this size lowered
};

// Nothing if the input is valid. Its entries go to `record`, unless that is null.
std::optional<Misfit> read_input(const Syntax& syntax, const BoundValues& bounds,
                                 std::string_view input, Round* record);

}  // namespace gauntlet::description

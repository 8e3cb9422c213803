#include "similarity/passages.hpp"

#include <algorithm>
#include <cstdint>
#include <span>
#include <unordered_map>

namespace gauntlet::similarity {
namespace {

constexpr std::size_t kShortestPassage = 10;
constexpr std::size_t kMostSymbols = 30000;

// The symbols of a program in one row. A symbol is free until it is in a passage. Between two
// routines stands one that never was.
struct Row {
  std::vector<Symbol> symbols;
  std::vector<std::size_t> files;
  std::vector<bool> is_free;

  explicit Row(const PlainCode& code) {
    const auto add = [&](const Symbol& symbol, std::size_t file, bool free) {
      symbols.push_back(symbol);
      files.push_back(file);
      is_free.push_back(free);
    };
    for (const Routine& routine : code) {
      for (const Symbol& symbol : routine.symbols) {
        if (symbols.size() >= kMostSymbols) break;
        if (symbol.follows_gap) add({}, routine.file, false);
        add(symbol, routine.file, true);
      }
      add({}, routine.file, false);
    }
  }

  std::span<const Symbol> run(std::size_t at, std::size_t length) const {
    return std::span(symbols).subspan(at, length);
  }

  // A passage starts with a statement, so that it marks whole lines.
  bool may_start(std::size_t at, std::size_t length) const {
    if (at > 0 && symbols[at - 1].shape != kEndOfStatement && symbols[at - 1].shape != 0) {
      return false;
    }
    for (std::size_t i = at; i < at + length; ++i) {
      if (!is_free[i]) return false;
    }
    return true;
  }

  Lines lines_of(std::size_t at, std::size_t length) const {
    const auto [first, last] = std::ranges::minmax(run(at, length), {}, &Symbol::line);
    return {files[at], first.line, last.line};
  }
};

struct Tile {
  std::size_t one = 0;
  std::size_t other = 0;
  std::size_t length = 0;
};

// The length of the whole statements that are free and equal from these places on.
std::size_t equal_length(const Row& one, const Row& other, Tile tile) {
  for (std::size_t i = 0; one.is_free[tile.one + i] && other.is_free[tile.other + i]; ++i) {
    const Hash shape = one.symbols[tile.one + i].shape;
    if (shape != other.symbols[tile.other + i].shape) break;
    if (shape == kEndOfStatement) tile.length = i + 1;
  }
  return tile.length;
}

// Takes the runs of at least `least` symbols that both rows have free.
void take_tiles(Row& one, Row& other, std::size_t least, std::vector<Tile>& tiles) {
  constexpr std::size_t kMostTries = 8;
  // The places of each run in the other row, the last first.
  std::unordered_map<Hash, std::vector<std::size_t>> places;
  for (std::size_t at = other.symbols.size(); at-- > 0;) {
    if (other.may_start(at, least)) places[feature_of_run(other.run(at, least))].push_back(at);
  }
  for (std::size_t at = 0; at < one.symbols.size(); ++at) {
    if (!one.may_start(at, least)) continue;
    std::vector<std::size_t>& starts = places[feature_of_run(one.run(at, least))];
    while (!starts.empty() && !other.may_start(starts.back(), least)) starts.pop_back();
    Tile best;
    for (std::size_t i = 1; i <= std::min(starts.size(), kMostTries); ++i) {
      Tile tile{at, starts[starts.size() - i]};
      tile.length = equal_length(one, other, tile);
      if (tile.length > best.length) best = tile;
    }
    if (best.length < least) continue;
    for (std::size_t i = 0; i < best.length; ++i) {
      one.is_free[best.one + i] = other.is_free[best.other + i] = false;
    }
    tiles.push_back(best);
  }
}

std::vector<Tile> take_all_tiles(Row& one, Row& other, std::size_t shortest) {
  std::vector<Tile> tiles;
  for (const std::size_t least : {8 * shortest, 4 * shortest, 2 * shortest, shortest}) {
    take_tiles(one, other, least, tiles);
  }
  return tiles;
}

Row without_starter(const PlainCode& code, const PlainCode& starter) {
  Row row(code);
  Row given(starter);
  take_all_tiles(row, given, kShortestPassage / 2);
  return row;
}

// No more programs can have a passage than have its rarest run.
std::size_t count_others_with(std::span<const Symbol> passage, const FeatureIndex& index) {
  std::size_t fewest = SIZE_MAX;
  for (std::size_t at = 0; at + kLongRun <= passage.size(); ++at) {
    const std::size_t count =
        index.count_programs_with(feature_of_run(passage.subspan(at, kLongRun)));
    if (count >= 2) fewest = std::min(fewest, count - 2);
  }
  return fewest;
}

}  // namespace

std::vector<Passage> shared_passages(const PlainCode& one, const PlainCode& other,
                                     const PlainCode& starter, const FeatureIndex& index) {
  Row left = without_starter(one, starter);
  Row right = without_starter(other, starter);
  std::vector<Passage> passages;
  for (const Tile& tile : take_all_tiles(left, right, kShortestPassage)) {
    const std::size_t others = count_others_with(left.run(tile.one, tile.length), index);
    // The index lacks all of its runs if they are the starter's.
    if (others == SIZE_MAX) continue;
    if (tile.length < 3 * kShortestPassage && 2 * others > index.count_programs()) continue;
    passages.push_back(
        {left.lines_of(tile.one, tile.length), right.lines_of(tile.other, tile.length), others});
  }
  std::ranges::stable_sort(passages, {}, &Passage::one);
  return passages;
}

}  // namespace gauntlet::similarity

// What the arguments of a generator call ask of each item.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "description/series.hpp"
#include "description/state.hpp"

namespace gauntlet::description {

// Which numbers of a range are wanted.
struct Wish {
  enum class End : std::uint8_t { none, least, greatest };

  std::optional<Range> range;
  End end = End::none;

  bool is_set() const { return range || end != End::none; }
};

struct ItemWishes {
  Wish value;
  Wish count;  // of a list or a repeat
  Shape shape = Shape::any;
  std::string family;                 // of a board, a tree or a graph
  std::vector<std::string> settings;  // of a board's family
};

struct Call {
  std::string text;
  BoundValues bounds;  // with those that the call replaces
  Wish sizes;
  std::vector<ItemWishes> items;
};

// Throws an InputError without a line for an argument that is wrong.
Call read_call(const Syntax& syntax, const std::vector<std::string>& arguments, Bounds bounds);

}  // namespace gauntlet::description

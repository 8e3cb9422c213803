// Lays out and colours columns of text for a terminal.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "model/verdict.hpp"
#include "support/encoding/unicode.hpp"

namespace gauntlet::render {

// The colour or weight in which a text is printed.
enum class Ink : std::uint8_t { plain, bold, faint, green, red, yellow };

Ink ink_of(Verdict verdict);
// Adds the escape codes for `ink` if `colour` is true. The text must be printable already.
std::string paint(std::string_view text, Ink ink, bool colour);

struct Cell {
  std::string text;  // It may hold any bytes, because format_table makes it printable.
  Ink ink = Ink::plain;
};

struct Column {
  std::string title;
  bool right_aligned = false;
};

// Each row must have a cell for each column. Columns whose cells are all empty are left out.
std::string format_table(const std::vector<Column>& columns, std::vector<std::vector<Cell>> rows,
                         bool colour);

}  // namespace gauntlet::render

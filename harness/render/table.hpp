// Columns of text for a terminal.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "model/verdict.hpp"
#include "support/encoding/unicode.hpp"

namespace gauntlet::render {

enum class Ink : std::uint8_t { plain, bold, faint, green, red, yellow };

Ink ink_of(Verdict verdict);
// `text` must be printable already.
std::string paint(std::string_view text, Ink ink, bool colour);

struct Cell {
  std::string text;  // any bytes
  Ink ink = Ink::plain;
};

struct Column {
  std::string title;
  bool right_aligned = false;
};

// Each row has a cell for each column. Columns whose cells are all empty are left out.
std::string format_table(const std::vector<Column>& columns, std::vector<std::vector<Cell>> rows,
                         bool colour);

}  // namespace gauntlet::render

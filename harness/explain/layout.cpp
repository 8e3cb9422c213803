#include "explain/layout.hpp"

#include <sstream>

#include "support/text.hpp"

namespace gauntlet::explain {
namespace {

bool is_word_of_cells(const std::string& token) {
  const bool ascii = std::ranges::all_of(token, [](char c) { return (c & 0x80) == 0; });
  if (!ascii) return false;
  if (contains(token, ".") && parse_number(token)) return false;
  const auto number = parse_integer(token);
  return !number || std::to_string(*number) != token;
}

}  // namespace

InputLines layout_of(std::string_view input) {
  InputLines layout;
  for (const std::string& text : split_lines(input)) {
    InputLine& line = layout.emplace_back();
    std::istringstream tokens(text);
    for (std::string token; tokens >> token;) line.cells.push_back(token);
    line.word = line.cells.size() == 1 && is_word_of_cells(line.cells[0]);
    if (!line.word) continue;
    const std::string word = line.cells[0];
    line.cells.clear();
    for (const char c : word) line.cells.emplace_back(1, c);
  }
  return layout;
}

std::string text_of(const InputLines& layout) {
  std::string text;
  for (const InputLine& line : layout) text += join(line.cells, line.word ? "" : " ") + "\n";
  return text;
}

}  // namespace gauntlet::explain

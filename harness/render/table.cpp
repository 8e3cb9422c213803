#include "render/table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "support/printable.hpp"

namespace gauntlet::render {
namespace {

std::string format_row(const std::vector<Column>& columns, const std::vector<std::size_t>& widths,
                       const std::vector<Cell>& row, bool colour) {
  std::string line;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (widths[i] == 0) continue;
    const std::string padding(widths[i] - display_width(row[i].text), ' ');
    const std::string text = paint(row[i].text, row[i].ink, colour);
    line += columns[i].right_aligned ? padding + text : text + padding;
    line += "  ";
  }
  line.erase(line.find_last_not_of(' ') + 1);
  return line + '\n';
}

}  // namespace

Ink ink_of(Verdict verdict) {
  if (verdict == Verdict::AC) return Ink::green;
  if (verdict == Verdict::SKIPPED) return Ink::faint;
  return verdict == Verdict::JE || verdict == Verdict::MISSING ? Ink::yellow : Ink::red;
}

std::string paint(std::string_view text, Ink ink, bool colour) {
  constexpr std::array kCodes = {0, 1, 2, 32, 31, 33};
  if (!colour || ink == Ink::plain || text.empty()) return std::string(text);
  return fmt::format("\x1B[{}m{}\x1B[0m", kCodes.at(static_cast<std::size_t>(ink)), text);
}

std::string format_table(const std::vector<Column>& columns, std::vector<std::vector<Cell>> rows,
                         bool colour) {
  if (rows.empty()) return "";
  std::vector<std::size_t> widths(columns.size());
  std::vector<Cell> titles;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    for (std::vector<Cell>& row : rows) {
      row.at(i).text = printable_line(row.at(i).text);
      widths[i] = std::max(widths[i], display_width(row[i].text));
    }
    titles.push_back({printable_line(columns[i].title), Ink::bold});
    if (widths[i] > 0) widths[i] = std::max(widths[i], display_width(titles[i].text));
  }
  std::string table = format_row(columns, widths, titles, colour);
  for (const std::vector<Cell>& row : rows) table += format_row(columns, widths, row, colour);
  return table;
}

}  // namespace gauntlet::render

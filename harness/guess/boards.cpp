#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "description/boards.hpp"
#include "guess/shapes.hpp"
#include "guess/words.hpp"
#include "support/text.hpp"

namespace gauntlet::guess {
namespace {

using Board = description::Grid;
using Boards = std::vector<Board>;

// The kinds of square, the most common first.
std::string kinds_by_frequency(const Boards& boards) {
  std::map<char, std::size_t> times;
  for (const Board& board : boards) {
    for (const char square : board.squares) ++times[square];
  }
  std::string kinds;
  for (const auto& entry : times) kinds += entry.first;
  std::ranges::stable_sort(kinds, std::greater(), [&](char kind) { return times[kind]; });
  return kinds;
}

std::string border_of(const Boards& boards) {
  const char kind = boards[0].squares[0];
  for (const Board& board : boards) {
    for (std::size_t at = 0; at < board.squares.size(); ++at) {
      if (board.is_outer(at) && board.squares[at] != kind) return "";
    }
  }
  return " border " + in_quotes({&kind, 1});
}

// A path between the two `marks`, the kinds that every board has once, or else between the corners.
std::string path_of(const Boards& boards, std::string marks, const std::string& kinds) {
  constexpr std::size_t kFewestBoardsForCorners = 5;
  const std::size_t usual = kinds.find_first_of("#X*");
  const bool has_marks = marks.size() == 2 && kinds.size() >= 4;
  if (usual == std::string::npos && (!has_marks || kinds.size() > 4)) return "";
  if (!has_marks && boards.size() < kFewestBoardsForCorners) return "";
  if (has_marks && marks[1] == 'S') std::swap(marks[0], marks[1]);
  const char wall = kinds[usual != std::string::npos ? usual : 1];
  using Path = description::BoardRules::Path;
  const description::BoardRules rules{
      .path =
          Path{has_marks ? marks[0] : Path::kFirst, has_marks ? marks[1] : Path::kLast, {wall}}};
  const auto is_open = [&](const Board& board) {
    const auto walls = description::walls_in_the_way(rules, board);
    return walls && walls->empty();
  };
  if (!std::ranges::all_of(boards, is_open)) return "";
  return fmt::format(" path {} to {} avoiding {}",
                     has_marks ? in_quotes(marks.substr(0, 1)) : "first",
                     has_marks ? in_quotes(marks.substr(1)) : "last", in_quotes({&wall, 1}));
}

// The counts of special squares, the border and the path.
std::string rules_of_boards(const Boards& boards, const std::string& kinds) {
  constexpr std::int64_t kFewSquares = 3;
  constexpr std::size_t kFewKinds = 8;
  constexpr double kSmallShare = 0.1;
  if (boards.size() < 2) return "";
  std::string rules;
  std::string marks;
  for (const char kind : kinds.substr(1)) {
    Numbers counts;
    double share = 0;
    for (const Board& board : boards) {
      counts.push_back(std::ranges::count(board.squares, kind));
      share += static_cast<double>(counts.back()) /
               static_cast<double>(board.squares.size() * boards.size());
    }
    const auto [least, most] = std::ranges::minmax(counts);
    const bool is_special = most <= kFewSquares || (least > 0 && share < kSmallShare);
    if (least < most && (!is_special || kinds.size() > kFewKinds)) continue;
    const std::string range = least == most
                                  ? std::to_string(most)
                                  : fmt::format("{}..{}", std::min<std::int64_t>(least, 1), most);
    rules += fmt::format(" with {} {}", range, in_quotes({&kind, 1}));
    if (least == 1 && most == 1) marks += kind;
  }
  return rules + path_of(boards, marks, kinds) + border_of(boards);
}

}  // namespace

std::string board_of(const Rows& rows) {
  constexpr std::size_t kMostKindsOfFixedWidth = 6;
  const bool spaced =
      std::ranges::any_of(rows.lines, [](const Line* line) { return line->tokens.size() != 1; });
  Boards boards;
  Numbers widths;
  for (std::size_t i = 0; i < rows.lines.size(); ++i) {
    if (i == 0 || rows.owners[i] != rows.owners[i - 1]) boards.emplace_back();
    std::string row;
    for (const std::string_view token : rows.lines[i]->tokens) row += token;
    if (row.empty() || (spaced && row.size() != rows.lines[i]->tokens.size())) return "";
    boards.back().squares += row;
    boards.back().columns = row.size();
    widths.push_back(std::ssize(row));
  }
  std::string kinds = kinds_by_frequency(boards);
  std::string width = rows.scope.name_of(widths, rows.owners);
  // Rows of digits may as well be numbers, and rows of one length may be words.
  if (std::ranges::all_of(kinds, is_digit) && (spaced || width.empty())) return "";
  if (width.empty()) {
    if (std::ranges::count(widths, widths[0]) != std::ssize(widths) || widths[0] < 3) return "";
    if (kinds.size() > kMostKindsOfFixedWidth) return "";
    width = std::to_string(widths[0]);
  }
  if (contains(kinds, ".")) kinds = "." + replace_all(kinds, ".", "");
  const std::string rules = rules_of_boards(boards, kinds);
  // Elsewhere, a hyphen could make a range.
  if (kinds.find('-', 1) != std::string::npos) kinds = replace_all(kinds, "-", "") + "-";
  return fmt::format("[{}][{}]: squares {}{}{}", rows.count, width, in_quotes(kinds),
                     spaced ? " spaced" : "", rules);
}

}  // namespace gauntlet::guess

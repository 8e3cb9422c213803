#include <fmt/core.h>

#include <algorithm>
#include <deque>

#include "description/boards.hpp"

namespace gauntlet::description {
namespace {

bool is_path_end(char end, const Grid& grid, std::size_t at) {
  if (end == BoardRules::Path::kFirst) return at == 0;
  return end == BoardRules::Path::kLast ? at + 1 == grid.squares.size() : grid.squares[at] == end;
}

}  // namespace

// A breadth-first search in which only a step onto a wall has a cost.
std::optional<std::vector<std::size_t>> walls_in_the_way(const BoardRules& rules,
                                                         const Grid& grid) {
  const BoardRules::Path& path = *rules.path;
  const std::size_t size = grid.squares.size();
  Alphabet walls;
  for (const char wall : path.walls) walls.add(wall);
  std::size_t start = 0;
  while (start < size && !is_path_end(path.from, grid, start)) ++start;
  if (start == size) return std::nullopt;

  constexpr std::uint32_t kUnseen = UINT32_MAX;
  std::vector<std::uint32_t> came_from(size, kUnseen);
  came_from[start] = static_cast<std::uint32_t>(start);
  std::deque<std::size_t> waiting = {start};
  while (!waiting.empty() && !is_path_end(path.to, grid, waiting.front())) {
    const std::size_t at = waiting.front();
    waiting.pop_front();
    const auto step_to = [&](std::size_t next) {
      if (came_from[next] != kUnseen) return;
      const bool is_wall = walls.has(grid.squares[next]);
      if (is_wall && rules.border != 0 && grid.is_outer(next)) return;
      came_from[next] = static_cast<std::uint32_t>(at);
      is_wall ? waiting.push_back(next) : waiting.push_front(next);
    };
    if (at >= grid.columns) step_to(at - grid.columns);
    if (at % grid.columns > 0) step_to(at - 1);
    if (at + grid.columns < size) step_to(at + grid.columns);
    if ((at + 1) % grid.columns > 0) step_to(at + 1);
  }
  if (waiting.empty()) return std::nullopt;
  std::vector<std::size_t> passed;
  for (std::size_t at = waiting.front();; at = came_from[at]) {
    if (walls.has(grid.squares[at])) passed.push_back(at);
    if (at == start) return passed;
  }
}

std::optional<std::string> board_fault(const Item& item, const Grid& grid, const State& state) {
  const BoardRules& rules = item.board;
  for (const BoardRules::Quota& quota : rules.quotas) {
    const Range allowed = state.range(quota.count);
    const std::int64_t count = std::ranges::count(grid.squares, quota.square);
    if (count >= allowed.low && count <= allowed.high) continue;
    return fmt::format("{} has {} of `{}`, and must have {}{}", title_of(item), count, quota.square,
                       allowed.low == allowed.high ? "" : fmt::format("{} to ", allowed.low),
                       allowed.high);
  }
  for (std::size_t at = 0; rules.border != 0 && at < grid.squares.size(); ++at) {
    if (grid.squares[at] == rules.border || !grid.is_outer(at)) continue;
    return fmt::format("the border of {} has no `{}` in row {}, column {}", title_of(item),
                       rules.border, at / grid.columns + 1, at % grid.columns + 1);
  }
  if (!rules.path) return std::nullopt;
  const auto walls = walls_in_the_way(rules, grid);
  if (walls && walls->empty()) return std::nullopt;
  return fmt::format("{} has no path that avoids `{}`", title_of(item), rules.path->walls);
}

std::int64_t blank_lines(const Item& item, const Grid& grid) {
  const std::size_t rows = grid.rows();
  std::vector<bool> is_blank(rows + grid.columns, true);
  for (std::size_t at = 0; at < grid.squares.size(); ++at) {
    if (item.alphabet.rank(grid.squares[at]) == 0) continue;
    is_blank[at / grid.columns] = false;
    is_blank[rows + at % grid.columns] = false;
  }
  return std::count(is_blank.begin(), is_blank.end(), true);
}

}  // namespace gauntlet::description

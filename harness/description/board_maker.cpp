// A board is made in layers: a family's pattern, the border, the counted squares, and a path.
#include <algorithm>
#include <array>
#include <gauntlet/board_families.hpp>
#include <utility>

#include "description/boards.hpp"
#include "description/series.hpp"
#include "support/text.hpp"

namespace gauntlet::description {
namespace {

class BoardMaker {
 public:
  BoardMaker(const Item& item, const State& state, Random& random)
      : rules_(item.board), state_(state), random_(random) {
    const auto [rows, columns] = state.sides(item);
    rows_ = static_cast<std::size_t>(rows);
    grid_.columns = static_cast<std::size_t>(columns);
    for (const char square : item.alphabet.letters()) {
      if (!is_counted(square) && !is_end(square)) plain_ += square;
    }
    if (plain_.empty()) plain_ = item.alphabet.letters().substr(0, 1);
    const std::string walls = rules_.path ? rules_.path->walls : plain_.substr(1, 1);
    floor_ = plain_[std::min(plain_.find_first_not_of(walls), plain_.size() - 1)];
    wall_ = walls.empty() || is_counted(walls.front()) ? floor_ : walls.front();
    grid_.squares.assign(rows_ * grid_.columns, plain_.front());
  }

  Grid make(std::string family, const kit::Arguments& settings) && {
    if (grid_.squares.empty()) return std::move(grid_);
    if (family.empty()) family = any_family();
    if (family == "maze") {
      dig_maze();
    } else if (family == "snake") {
      lay_snake();
    } else {
      draw_pattern(family, settings);
    }
    for (std::size_t at = 0; rules_.border != 0 && at < grid_.squares.size(); ++at) {
      if (grid_.is_outer(at)) grid_.squares[at] = rules_.border;
    }
    place_special_squares(family == "snake" || random_.chance(30));
    if (const auto walls = rules_.path ? walls_in_the_way(rules_, grid_) : std::nullopt) {
      for (const std::size_t at : *walls) grid_.squares[at] = floor_;
    }
    return std::move(grid_);
  }

 private:
  bool is_counted(char square) const {
    return std::ranges::count(rules_.quotas, square, &BoardRules::Quota::square) > 0;
  }
  bool is_end(char square) const {
    return rules_.path && (square == rules_.path->from || square == rules_.path->to);
  }

  std::string any_family() {
    if (random_.chance(40)) return "uniform";
    if (rules_.path && random_.chance(50)) return random_.chance(75) ? "maze" : "snake";
    return random_.pick(board_families());
  }

  // A square that is not the ground.
  char mark() {
    const auto last = static_cast<std::int64_t>(plain_.size()) - 1;
    return plain_[static_cast<std::size_t>(last < 2 ? last : uniform({1, last}, random_))];
  }

  // The kit's boards are square. A long board takes a part of one, and a huge one repeats it.
  void draw_pattern(const std::string& family, const kit::Arguments& settings) {
    if (family == "uniform") {
      const Range usual = rules_.path ? Range{10, 45} : Range{10, 90};
      const std::int64_t density = random_.in(settings.range("density", usual));
      // With two kinds, a table spares a branch that the processor cannot foresee.
      const bool has_one_mark = plain_.size() <= 2;
      const std::array kinds = {plain_.front(), plain_.back()};
      for (char& square : grid_.squares) {
        const bool is_marked = uniform({0, 99}, random_) < density;
        square = !has_one_mark && is_marked ? mark() : kinds[is_marked ? 1 : 0];
      }
      return;
    }
    constexpr std::size_t kLargestSide = 1000;
    const std::size_t side = std::min(
        {std::max(rows_, grid_.columns), kLargestSide, 8 * std::min(rows_, grid_.columns)});
    const kit::Board board = kit::family_board(family, static_cast<int>(side), settings, random_);
    for (std::size_t row = 0; row < rows_; ++row) {
      for (std::size_t column = 0; column < grid_.columns; ++column) {
        if (board.open(static_cast<int>(row % side), static_cast<int>(column % side))) {
          grid_.squares[row * grid_.columns + column] = mark();
        }
      }
    }
  }

  // Every second square of every second row is a room. A random depth-first walk joins them, and
  // at times a few more doors make loops.
  void dig_maze() {
    const std::size_t columns = grid_.columns;
    std::string& squares = grid_.squares;
    std::ranges::fill(squares, wall_);
    std::vector<std::size_t> trail = {rules_.border != 0 ? columns + 1 : 0};
    if (wall_ == floor_ || trail.front() >= squares.size()) return;
    squares[trail.front()] = floor_;
    std::vector<std::size_t> rooms;
    while (!trail.empty()) {
      const std::size_t at = trail.back();
      rooms.clear();
      if (at >= 2 * columns) rooms.push_back(at - 2 * columns);
      if (at % columns >= 2) rooms.push_back(at - 2);
      if (at + 2 * columns < squares.size()) rooms.push_back(at + 2 * columns);
      if (at % columns + 2 < columns) rooms.push_back(at + 2);
      std::erase_if(rooms, [&](std::size_t room) { return squares[room] == floor_; });
      if (rooms.empty()) {
        trail.pop_back();
        continue;
      }
      trail.push_back(random_.pick(rooms));
      squares[trail.back()] = squares[(at + trail.back()) / 2] = floor_;
    }
    const std::int64_t doors = random_.chance(50) ? random_.between(1, 15) : 0;
    for (char& square : squares) square = uniform({0, 99}, random_) < doors ? floor_ : square;
  }

  void lay_snake() {
    const std::size_t margin = rules_.border != 0 ? 1 : 0;
    for (std::size_t at = 0; at < grid_.squares.size(); ++at) {
      const std::size_t row = at / grid_.columns + 4 - margin;
      const std::size_t door = row % 4 == 1 ? grid_.columns - 1 - margin : margin;
      grid_.squares[at] = row % 2 == 0 || at % grid_.columns == door ? floor_ : wall_;
    }
  }

  // With `far_apart`, the first two go to the first and the last square that is free.
  void place_special_squares(bool far_apart) {
    std::vector<std::pair<char, Range>> wanted;
    for (const auto& quota : rules_.quotas) {
      wanted.emplace_back(quota.square, state_.range(quota.count));
    }
    for (const char end : rules_.path ? std::string{rules_.path->from, rules_.path->to} : "") {
      if (end > BoardRules::Path::kLast && !is_counted(end)) wanted.emplace_back(end, Range{1, 3});
    }
    if (wanted.empty()) return;
    std::vector<std::uint32_t> free;
    for (std::uint32_t at = 0; at < grid_.squares.size(); ++at) {
      if (rules_.border == 0 || !grid_.is_outer(at)) free.push_back(at);
    }
    std::int64_t spare = std::ssize(free);
    for (auto& [square, counts] : wanted) {
      counts.low = std::clamp<std::int64_t>(counts.low, 0, kMostValues);
      spare -= counts.low;
    }
    std::size_t placed = 0;
    for (const auto& [square, counts] : wanted) {
      if (spare < 0 || counts.low > counts.high) return;
      const std::int64_t count =
          any_size({counts.low, std::min(counts.high, counts.low + spare)}, random_);
      spare -= count - counts.low;
      for (std::int64_t i = 0; i < count; ++i, ++placed) {
        const Range left = {static_cast<std::int64_t>(placed), std::ssize(free) - 1};
        const std::int64_t corner = placed == 0 ? left.low : left.high;
        const std::int64_t chosen = far_apart && placed < 2 ? corner : uniform(left, random_);
        std::swap(free[placed], free[static_cast<std::size_t>(chosen)]);
        grid_.squares[free[placed]] = square;
      }
    }
  }

  const BoardRules& rules_;
  const State& state_;
  Random& random_;
  std::size_t rows_ = 0;
  Grid grid_;
  std::string plain_;  // the kinds of square that may come any number of times
  char floor_ = 0;
  char wall_ = 0;
};

}  // namespace

const std::vector<std::string>& board_families() {
  static const std::vector<std::string> families = {
      "full",   "empty", "uniform",       "banded",    "off-diagonal", "triangular",
      "blocks", "cross", "blocked-lines", "near-full", "maze",         "snake"};
  return families;
}

const std::vector<std::string>& family_settings() {
  static const std::vector<std::string> names = {"density", "width", "rows", "columns", "holes"};
  return names;
}

Grid make_board(const Item& item, const State& state, const std::string& family,
                const std::vector<std::string>& settings, Random& random) {
  const kit::Arguments arguments({settings.begin(), settings.end()});
  return BoardMaker(item, state, random).make(family, arguments);
}

}  // namespace gauntlet::description

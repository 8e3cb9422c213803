// Turns the text of a picture into boards and graphs for the template "boards".
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <utility>

#include "render/pages/view.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::render {
namespace {

// A board is drawn whole or not at all, since a part of one would mislead.
View board_view(const std::vector<std::string>& lines) {
  constexpr std::size_t kLargestSide = 60;
  std::size_t columns = 0;
  for (std::size_t i = 1; i < lines.size(); ++i) columns = std::max(columns, lines[i].size());
  // A picture program draws usable and blocked squares. A description, which names the sides of its
  // board, draws the squares as they are in the input.
  const bool is_literal =
      contains(lines.front(), fmt::format("[{}][{}]", lines.size() - 1, columns));
  View board{.texts = {{"columns", std::to_string(columns)}, {"shows_use", when(!is_literal)}}};
  std::vector<View>& rows = board.lists["rows"];
  if (std::max(columns, lines.size() - 1) > kLargestSide) return board;
  for (std::size_t i = 1; i < lines.size(); ++i) {
    std::vector<View>& squares = rows.emplace_back().lists["squares"];
    for (const char square : lines[i]) {
      const bool is_dark = square == '#' || (is_literal && square == '1');
      const bool is_light = !is_literal || square == '.' || square == '0';
      squares.push_back({{{"shade", is_dark    ? ""
                                    : is_light ? "blocked"
                                               : "marked"},
                          {"sign", is_literal ? std::string(1, square) : ""}}});
    }
  }
  return board;
}

struct Point {
  double x = 0;
  double y = 0;
};

class GraphView {
 public:
  // False if the line is neither an edge nor a vertex.
  bool read(const std::string& line) {
    const std::size_t colon = std::min(line.find(": "), line.size());
    const std::vector<std::string> words = split(line.substr(0, colon), ' ');
    if (words.size() < 2 || words.size() > 3 || (words[1] != "--" && words[1] != "->")) {
      return false;
    }
    const auto from = parse_integer(words.front());
    const auto to = words.size() == 3 ? parse_integer(words.back()) : from;
    if (!from || !to) return false;
    places_[*from] = places_[*to] = {};
    if (words.size() == 3) {
      edges_.push_back(
          {*from, *to, words[1] == "->", line.substr(std::min(colon + 2, line.size()))});
    }
    return true;
  }

  View view() {
    if (!lay_out_as_forest()) lay_out_in_circle();
    Point corner;
    View graph{.texts = {{"is_graph", when(true)}}};
    for (const auto& [vertex, place] : places_) {
      corner = {std::max(corner.x, place.x), std::max(corner.y, place.y)};
      graph.lists["vertices"].push_back(text_at(place, std::to_string(vertex)));
    }
    std::map<std::pair<std::int64_t, std::int64_t>, int> parallels;
    for (const GraphEdge& edge : edges_) {
      graph.lists["edges"].push_back(edge_view(edge, parallels[std::minmax(edge.from, edge.to)]++));
    }
    graph.texts["width"] = format_number(corner.x + kMargin, 0);
    graph.texts["height"] = format_number(corner.y + kMargin, 0);
    return graph;
  }

 private:
  struct GraphEdge {
    std::int64_t from = 0;
    std::int64_t to = 0;
    bool is_directed = false;
    std::string label;
  };

  static constexpr double kRadius = 13;  // of a vertex, as in the template
  static constexpr double kMargin = 40;
  static constexpr double kStep = 54;

  static View text_at(Point place, const std::string& text) {
    return {{{"x", format_number(place.x, 1)}, {"y", format_number(place.y, 1)}, {"text", text}}};
  }

  // Leaves stand side by side, and a parent above the middle of its children. False at a cycle.
  bool place_subtree(std::int64_t vertex, const GraphEdge* entrance, double y, double& next_x) {
    if (std::exchange(places_[vertex].y, y) != 0) return false;
    const double first_x = next_x;
    for (const GraphEdge& edge : edges_) {
      if (&edge == entrance || (edge.from != vertex && edge.to != vertex)) continue;
      if (!place_subtree(edge.from == vertex ? edge.to : edge.from, &edge, y + kStep, next_x)) {
        return false;
      }
    }
    if (next_x == first_x) next_x += kStep;
    places_[vertex].x = (first_x + next_x - kStep) / 2;
    return true;
  }

  bool lay_out_as_forest() {
    double next_x = kMargin;
    return std::ranges::all_of(places_, [&](const auto& vertex) {
      return vertex.second.y != 0 || place_subtree(vertex.first, nullptr, kMargin, next_x);
    });
  }

  void lay_out_in_circle() {
    const auto count = static_cast<double>(places_.size());
    const double radius = count < 2 ? 0 : std::max(kStep, count * kStep / 5);
    for (double angle = 0; auto& [vertex, place] : places_) {
      place = {kMargin + radius * (1 + std::sin(angle)), kMargin + radius * (1 - std::cos(angle))};
      angle += 2 * std::numbers::pi / count;
    }
  }

  // Further edges between the same vertices bend to either side, and a loop hangs beside its
  // vertex.
  View edge_view(const GraphEdge& edge, int earlier) {
    const Point from = places_[edge.from];
    Point to = places_[edge.to];
    if (edge.from == edge.to) {
      const double size = 8 + 3 * earlier;
      View loop = text_at({from.x + kRadius + 2 * size, from.y - size}, edge.label);
      loop.texts["path"] = fmt::format("M{:.1f} {:.1f}a{} {} 0 1 1 0 10", from.x + kRadius - 1,
                                       from.y - 5, size, size);
      return loop;
    }
    const int pairs = (earlier + 1) / 2;
    const double bend = ((earlier % 2 == 0) == (edge.from < edge.to) ? 36 : -36) * pairs /
                        std::hypot(to.x - from.x, to.y - from.y);
    const Point pull = {(from.x + to.x) / 2 + bend * (to.y - from.y),
                        (from.y + to.y) / 2 - bend * (to.x - from.x)};
    // The label is nearer to the lower end: edges cross in the middle, and crowd below a parent.
    const double part = from.y < to.y ? 0.65 : 0.35;
    const auto along = [&](double start, double middle, double end) {
      return std::lerp(std::lerp(start, middle, part), std::lerp(middle, end, part), part);
    };
    View view = text_at({along(from.x, pull.x, to.x), along(from.y, pull.y, to.y)}, edge.label);
    const double angle = std::atan2(pull.y - to.y, pull.x - to.x);
    to = {to.x + kRadius * std::cos(angle), to.y + kRadius * std::sin(angle)};
    std::string& path = view.texts["path"];
    path = fmt::format("M{:.1f} {:.1f}Q{:.1f} {:.1f} {:.1f} {:.1f}", from.x, from.y, pull.x, pull.y,
                       to.x, to.y);
    for (const double barb : {angle - 0.45, angle + 0.45}) {
      if (!edge.is_directed) break;
      path += fmt::format("M{:.1f} {:.1f}l{:.1f} {:.1f}", to.x, to.y, 9 * std::cos(barb),
                          9 * std::sin(barb));
    }
    return view;
  }

  std::map<std::int64_t, Point> places_;
  std::vector<GraphEdge> edges_;
};

View drawing_view(const std::vector<std::string>& lines) {
  constexpr std::size_t kMostGraphLines = 100;
  constexpr std::size_t kLongestCaption = 200;
  GraphView graph;
  const bool is_graph = lines.size() > 1 && lines.size() <= kMostGraphLines &&
                        std::all_of(lines.begin() + 1, lines.end(),
                                    [&](const std::string& line) { return graph.read(line); });
  View view = is_graph ? graph.view() : board_view(lines);
  view.texts["caption"] = excerpt(lines.front(), kLongestCaption);
  return view;
}

}  // namespace

// A picture holds drawings with empty lines between them. The first line of each is its caption.
std::vector<View> board_views(const std::string& picture) {
  constexpr std::size_t kMostBoards = 12;
  std::vector<View> boards;
  std::vector<std::string> lines;
  for (const std::string& line : split_lines(picture + "\n\n")) {
    if (!trim(line).empty()) {
      lines.push_back(line);
    } else if (!lines.empty() && boards.size() < kMostBoards) {
      boards.push_back(drawing_view(std::exchange(lines, {})));
    }
  }
  if (!boards.empty()) boards.back().texts["has_legend"] = boards.back().texts["shows_use"];
  return boards;
}

}  // namespace gauntlet::render

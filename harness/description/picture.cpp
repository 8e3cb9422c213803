#include "description/picture.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "description/fit.hpp"
#include "description/printer.hpp"
#include "support/text.hpp"

namespace gauntlet::description {
namespace {

constexpr std::size_t kMostDrawings = 12;
constexpr std::int64_t kMostDrawnVertices = 30;
constexpr std::size_t kMostDrawnEdges = 60;
constexpr std::size_t kMostDrawnSquares = 3600;

struct DrawnEdge {
  std::int64_t from = 0;
  std::int64_t to = 0;
  std::string label;
};

class Drawing {
 public:
  explicit Drawing(const Syntax& syntax) : syntax_(syntax) {}

  std::string text() const { return join(drawings_, "\n"); }

  // A caption names the single integers that come before the drawing in its round.
  void visit(const Round& round) {
    std::vector<std::string> values;
    for (const Entry& entry : round) {
      if (drawings_.size() == kMostDrawings) return;
      const Item& item = syntax_.items[entry.item];
      if (item.kind == Item::Kind::integer && !item.count && !item.name.empty()) {
        values.push_back(fmt::format("{} = {}", item.name, entry.numbers.front()));
      }
      const std::string body = item.rows ? board(item, entry) : graph(item, entry);
      if (!body.empty()) {
        const std::string sides =
            item.rows
                ? fmt::format("[{}][{}]", std::ssize(entry.numbers) / entry.columns, entry.columns)
                : "";
        drawings_.push_back(fmt::format("{}{}{}{}\n{}", item.name, sides,
                                        values.empty() ? "" : ": ", join(values, ", "), body));
      }
      for (const Round& inner : entry.rounds) visit(inner);
    }
  }

 private:
  // A matrix of single digits is a board too.
  static std::string board(const Item& item, const Entry& entry) {
    const bool has_digits =
        item.kind == Item::Kind::integer && entry.range.low >= 0 && entry.range.high <= 9;
    if (entry.numbers.size() > kMostDrawnSquares) return "";
    std::string squares = item.kind == Item::Kind::squares ? letters_of(item, entry) : "";
    for (const std::int64_t digit : entry.numbers) {
      if (has_digits) squares += static_cast<char>('0' + digit);
    }
    std::string rows;
    const auto columns = static_cast<std::size_t>(entry.columns);
    for (std::size_t at = 0; at < squares.size(); at += columns) {
      rows += squares.substr(at, columns) + "\n";
    }
    return rows;
  }

  std::vector<DrawnEdge> edges_of(const Item& item, const Entry& entry) const {
    std::vector<DrawnEdge> edges;
    for (const std::int64_t parent : entry.numbers) {
      edges.push_back({parent, narrow(Wide{entry.range.low} + std::ssize(edges) + 1)});
    }
    if (item.is_parents) return edges;
    for (const Round& round : entry.rounds) {
      std::vector<std::string> labels;
      for (auto value = round.begin() + 2; value != round.end(); ++value) {
        const Item& other = syntax_.items[value->item];
        if (other.count ||
            (other.kind != Item::Kind::integer && other.kind != Item::Kind::decimal)) {
          continue;
        }
        labels.push_back(number_text(other, value->numbers.front()));
      }
      edges.push_back({round[0].numbers.front(), round[1].numbers.front(), join(labels, ", ")});
    }
    return edges;
  }

  std::string graph(const Item& item, const Entry& entry) const {
    if (!item.graph && !item.is_parents) return "";
    const Range labels = entry.range;
    if (Wide{labels.high} - labels.low >= kMostDrawnVertices ||
        entry.rounds.size() > kMostDrawnEdges) {
      return "";
    }
    const std::vector<DrawnEdge> edges = edges_of(item, entry);
    const char* const line = item.is_parents || item.graph->directed ? "->" : "--";
    std::string text;
    for (const auto& [from, to, label] : edges) {
      text += fmt::format("{} {} {}{}{}\n", from, line, to, label.empty() ? "" : ": ", label);
    }
    for (Wide vertex = labels.low; vertex <= labels.high; ++vertex) {
      const auto touches = [&](const DrawnEdge& edge) {
        return edge.from == vertex || edge.to == vertex;
      };
      if (std::ranges::none_of(edges, touches)) text += fmt::format("{} --\n", narrow(vertex));
    }
    return text;
  }

  const Syntax& syntax_;
  std::vector<std::string> drawings_;
};

}  // namespace

std::string draw_entries(const Syntax& syntax, const Round& entries) {
  Drawing drawing(syntax);
  drawing.visit(entries);
  return drawing.text();
}

}  // namespace gauntlet::description

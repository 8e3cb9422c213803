#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "description/graphs.hpp"
#include "guess/shapes.hpp"
#include "guess/unstated.hpp"

namespace gauntlet::guess {
namespace {

using description::Edge;

// What all graphs seen so far have in common.
struct GraphTraits {
  bool loopless = true;
  bool rising = true;   // each edge goes from a lower vertex to a higher one
  bool falling = true;  // the reverse
  bool simple = true;
  bool simple_if_directed = true;
  bool forest = true;
  bool acyclic_if_directed = true;
  bool joins_ends = true;  // a way leads from the first vertex to the last
  std::size_t broken = 0;  // how many are not connected
  bool rooted = true;      // no edge closes a cycle, and all lead away from the first vertex

  bool connected() const { return broken == 0; }

  void see(std::uint32_t vertices, const std::vector<Edge>& edges) {
    std::set<Edge> arcs;
    for (const auto& [from, to] : edges) {
      loopless &= from != to;
      rising &= from < to;
      falling &= from > to;
      simple_if_directed &= from != to && arcs.emplace(from, to).second;
      simple &= simple_if_directed && !arcs.contains({to, from});
    }
    see_components(vertices, edges);
    see_directions(vertices, edges);
  }

  void see_components(std::uint32_t vertices, const std::vector<Edge>& edges) {
    description::Components components;
    std::size_t joins = 0;
    for (const auto& [from, to] : edges) joins += components.join(to, from) ? 1 : 0;
    broken += joins + 1 < vertices ? 1 : 0;
    joins_ends &= vertices == 0 || components.root_of(0) == components.root_of(vertices - 1);
    forest &= joins == edges.size();
  }

  void see_directions(std::uint32_t vertices, const std::vector<Edge>& edges) {
    const auto obeys = [&](const description::GraphRules& rules) {
      description::GraphCheck check(rules, vertices, 0);
      const auto fits = [&](const Edge& edge) {
        return check.add(edge.first, edge.second) == nullptr;
      };
      return std::ranges::all_of(edges, fits) && check.finish() == nullptr;
    };
    rooted &= obeys({.tree = true, .directed = true});
    acyclic_if_directed &= obeys({.directed = true, .acyclic = true});
  }

  std::string words() const {
    const bool is_dag = acyclic_if_directed && !rising && !forest;
    std::string text;
    if (simple_if_directed && (simple || !is_dag)) {
      text = " simple";
    } else if (loopless) {
      text = " loopless";
    }
    if (connected()) text += " connected";
    if (is_dag || (simple_if_directed && !simple)) text += " directed";
    if (is_dag || forest) text += " acyclic";
    return rising ? text + " ordered" : text;
  }
};

// The known integer that is the number of vertices: no edge goes beyond it, and most often one
// reaches it.
const Known* vertex_count(const Rows& rows, const Numbers& from, const Numbers& to,
                          std::int64_t first) {
  constexpr std::int64_t kMostVertices = 10'000'000;
  Numbers needed(rows.scope.owners.size());
  for (std::size_t i = 0; i < from.size(); ++i) {
    const std::int64_t highest = std::min(std::max(from[i], to[i]), kMostVertices);
    needed[rows.owners[i]] = std::max(needed[rows.owners[i]], highest - first + 1);
  }
  const Known* best = nullptr;
  std::size_t most_reached = 1;
  for (const Known& known : rows.scope.known) {
    std::int64_t total = 0;
    std::size_t reached = 0;
    for (std::size_t i = 0; i < needed.size() && total < kMostVertices; ++i) {
      total += known.values[i] < needed[i] ? kMostVertices : known.values[i];
      reached += known.values[i] == needed[i] ? 1 : 0;
    }
    if (total >= kMostVertices || reached <= most_reached) continue;
    best = &known;
    most_reached = reached;
  }
  return best;
}

}  // namespace

std::string graph_of(const Rows& rows) {
  const auto from = integers_of(column_of(rows.lines, 0));
  const auto to = integers_of(column_of(rows.lines, 1));
  if (!from || !to) return "";
  const std::int64_t first = std::min(std::ranges::min(*from), std::ranges::min(*to));
  const Known* const count =
      first == 0 || first == 1 ? vertex_count(rows, *from, *to, first) : nullptr;
  if (count == nullptr) return "";

  GraphTraits traits;
  std::size_t row = 0;
  for (std::size_t round = 0; round < count->values.size(); ++round) {
    std::vector<Edge> edges;
    for (; row < rows.owners.size() && rows.owners[row] == round; ++row) {
      edges.emplace_back((*from)[row] - first, (*to)[row] - first);
    }
    traits.see(static_cast<std::uint32_t>(count->values[round]), edges);
  }
  if (traits.joins_ends && traits.broken >= 3) throw Unclear{"a way joins two certain vertices"};
  if (traits.falling) return "";
  const std::string vertices = first == 1 ? "1.." + count->name : "0.." + count->name + "-1";
  if (traits.connected() && traits.forest && rows.count == count->name + "-1") {
    return fmt::format(": tree on {}{}{}", vertices, traits.rooted ? " directed" : "",
                       traits.rising ? " ordered" : "");
  }
  // A plain repeat can say more about pairs that are in order, or that may be equal.
  const bool has_order = !(order_of(*from, rows.owners) + order_of(*to, rows.owners)).empty();
  const bool are_ranges = !traits.rising && std::ranges::equal(*from, *to, std::less_equal());
  if (has_order || are_ranges || !(traits.loopless || traits.connected())) return "";
  return fmt::format("[{}]: graph on {}{}", rows.count, vertices, traits.words());
}

}  // namespace gauntlet::guess

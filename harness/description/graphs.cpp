#include "description/graphs.hpp"

#include <algorithm>
#include <numeric>

#include "description/series.hpp"

namespace gauntlet::description {
namespace {

// The same number for edges that count as the same.
std::uint64_t edge_key(Edge edge, bool is_directed) {
  if (!is_directed && edge.first > edge.second) std::swap(edge.first, edge.second);
  return std::uint64_t{edge.first} << 32U | edge.second;
}

std::uint32_t vertex_below(std::int64_t count, Random& random) {
  return static_cast<std::uint32_t>(uniform({0, count - 1}, random));
}

// Adds random edges until there are `count`. They lead upwards, unless both directions may be
// there.
void add_edges(const GraphRules& rules, std::int64_t vertices, std::size_t count,
               std::vector<Edge>& edges, Random& random) {
  if (edges.size() == count) return;
  const bool both_ways = rules.has_both_directions();
  std::unordered_set<std::uint64_t> seen;
  const auto is_new = [&](Edge edge) {
    return !rules.simple || seen.insert(edge_key(edge, both_ways)).second;
  };
  for (const Edge& edge : edges) is_new(edge);
  // In a dense graph, most random edges would be there already.
  if (rules.simple && 2 * static_cast<std::int64_t>(count) > edge_counts(rules, vertices).high) {
    std::vector<Edge> others;
    for (std::uint32_t from = 0; from < vertices; ++from) {
      for (std::uint32_t to = both_ways ? 0 : from; to < vertices; ++to) {
        if (from != to && !seen.contains(edge_key({from, to}, both_ways))) {
          others.emplace_back(from, to);
        }
      }
    }
    shuffle(others, random);
    others.resize(count - edges.size());
    edges.insert(edges.end(), others.begin(), others.end());
  }
  while (edges.size() < count) {
    Edge edge;
    edge.first = vertex_below(vertices, random);
    edge.second = vertex_below(vertices, random);
    if (!both_ways && edge.first > edge.second) std::swap(edge.first, edge.second);
    if ((!rules.loopless || edge.first != edge.second) && is_new(edge)) edges.push_back(edge);
  }
}

// Hides how the graph was built: the order of its vertices, of its edges and of their ends.
void scramble(const GraphRules& rules, std::int64_t vertices, std::vector<Edge>& edges,
              Random& random) {
  std::vector<std::uint32_t> labels(static_cast<std::size_t>(vertices));
  std::iota(labels.begin(), labels.end(), 0);
  if (!rules.ordered || !rules.directed) shuffle(labels, random);
  if (rules.tree && rules.directed) std::swap(labels.front(), *std::ranges::find(labels, 0U));
  shuffle(edges, random);
  for (auto& [from, to] : edges) {
    from = labels[from];
    to = labels[to];
    if (rules.ordered ? from > to : !rules.directed && random.bits() % 2 == 0) std::swap(from, to);
  }
}

}  // namespace

std::uint32_t Components::root_of(std::uint32_t vertex) {
  while (parents_.size() <= vertex) parents_.push_back(static_cast<std::uint32_t>(parents_.size()));
  while (parents_[vertex] != vertex) vertex = parents_[vertex] = parents_[parents_[vertex]];
  return vertex;
}

bool Components::join(std::uint32_t kept, std::uint32_t other) {
  kept = root_of(kept);
  other = root_of(other);
  parents_[other] = kept;
  return kept != other;
}

const char* GraphCheck::add(std::int64_t from_label, std::int64_t to_label) {
  const auto from = static_cast<std::uint32_t>(from_label - first_label_);
  const auto to = static_cast<std::uint32_t>(to_label - first_label_);
  if (rules_.loopless && from == to) return "this edge joins a vertex to itself";
  if (rules_.ordered && from > to) return "the first vertex of this edge is the greater one";
  if (rules_.simple && !rules_.tree &&
      !seen_.insert(edge_key({from, to}, rules_.directed)).second) {
    return "this edge comes twice";
  }
  const bool is_forest = rules_.tree || (rules_.acyclic && !rules_.directed);
  if (is_forest || rules_.connected) {
    // The lesser root is kept, which keeps the forest flat where labels are random.
    const std::uint32_t one = components_.root_of(from);
    const std::uint32_t other = components_.root_of(to);
    const bool is_new = components_.join(std::min(one, other), std::max(one, other));
    components_left_ -= is_new ? 1 : 0;
    if (is_forest && !is_new) return "this edge closes a cycle";
  }
  if (rules_.tree && rules_.directed) {
    has_parent_.resize(static_cast<std::size_t>(vertices_));
    if (to == 0 || has_parent_[to]) return "this edge does not lead away from the root";
    has_parent_[to] = true;
  }
  if (rules_.acyclic && !is_forest) edges_.emplace_back(from, to);
  return nullptr;
}

// Takes away vertices that no edge leads to. Only a cycle leaves any edge.
bool GraphCheck::has_directed_cycle() const {
  std::vector<Edge> sorted = edges_;
  std::ranges::sort(sorted);
  std::vector<std::uint32_t> entering(static_cast<std::size_t>(vertices_));
  for (const auto& [from, to] : sorted) ++entering[to];
  std::vector<std::uint32_t> free;
  for (const auto& [from, to] : sorted) {
    if (entering[from] == 0 && (free.empty() || free.back() != from)) free.push_back(from);
  }
  std::size_t left = sorted.size();
  while (!free.empty()) {
    const std::uint32_t vertex = free.back();
    free.pop_back();
    for (auto edge = std::ranges::lower_bound(sorted, Edge{vertex, 0});
         edge != sorted.end() && edge->first == vertex; ++edge, --left) {
      if (--entering[edge->second] == 0) free.push_back(edge->second);
    }
  }
  return left > 0;
}

const char* GraphCheck::finish() const {
  if (rules_.connected && components_left_ > 1) return "the edges do not connect all vertices";
  return !edges_.empty() && has_directed_cycle() ? "the edges make a cycle" : nullptr;
}

const std::vector<std::string>& tree_shapes() {
  static const std::vector<std::string> shapes = {"random", "path", "star", "caterpillar",
                                                  "binary"};
  return shapes;
}

std::vector<std::uint32_t> make_parents(std::int64_t vertices, std::string_view shape,
                                        Random& random) {
  // A parent is one of the `reach` vertices before its child.
  std::int64_t reach = shape == "path" ? 1 : vertices;
  if (shape.empty()) {
    const int pick = random.below(10);
    if (pick < 5) {
      return make_parents(vertices, tree_shapes()[static_cast<std::size_t>(pick)], random);
    }
    if (pick < 8) reach = random.between(2, 4);
  }
  const bool is_star = shape == "star";
  const bool is_binary = shape == "binary";
  const std::int64_t spine = shape == "caterpillar" ? (vertices + 1) / 2 : 0;
  std::vector<std::uint32_t> parents;
  for (std::int64_t child = 1; child < vertices; ++child) {
    std::int64_t parent = 0;
    if (is_binary) {
      parent = (child - 1) / 2;
    } else if (spine > 0) {
      parent = child < spine ? child - 1 : child - spine;
    } else if (!is_star) {
      parent = uniform({std::max<std::int64_t>(child - reach, 0), child - 1}, random);
    }
    parents.push_back(static_cast<std::uint32_t>(parent));
  }
  return parents;
}

Range edge_counts(const GraphRules& rules, std::int64_t vertices) {
  const std::int64_t spanning = std::max<std::int64_t>(vertices - 1, 0);
  Range counts = {rules.connected ? spanning : 0, kMostValues};
  if (rules.simple) counts.high = vertices * spanning / (rules.has_both_directions() ? 1 : 2);
  if (rules.tree || (rules.acyclic && !rules.directed)) counts.high = spanning;
  if (vertices < (rules.loopless ? 2 : 1)) counts.high = 0;
  return counts;
}

std::vector<Edge> make_graph(const GraphRules& rules, std::int64_t vertices, std::int64_t edges,
                             std::string_view shape, Random& random) {
  const auto count = static_cast<std::size_t>(edges);
  std::vector<Edge> made;
  if (count == 0) return made;
  const bool needs_tree = rules.connected || (rules.acyclic && !rules.directed);
  if (needs_tree || (shape.empty() ? random.chance(30) : shape != "random")) {
    const bool may_turn = rules.has_both_directions() && random.chance(50);
    for (const std::uint32_t parent : make_parents(vertices, shape, random)) {
      Edge& edge = made.emplace_back(parent, static_cast<std::uint32_t>(made.size() + 1));
      if (may_turn && random.chance(50)) std::swap(edge.first, edge.second);
    }
    if (made.size() > count && shape.empty()) shuffle(made, random);
    made.resize(std::min(made.size(), count));
  }
  add_edges(rules, vertices, count, made, random);
  if (random.chance(75)) scramble(rules, vertices, made, random);
  return made;
}

}  // namespace gauntlet::description

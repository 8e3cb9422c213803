// Checks and makes trees and graphs.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_set>
#include <utility>
#include <vector>

#include "description/syntax.hpp"

namespace gauntlet::description {

// Its vertices count from 0.
using Edge = std::pair<std::uint32_t, std::uint32_t>;

// Which vertices are joined: a disjoint-set forest. It grows with the vertices that it is asked
// for.
class Components {
 public:
  std::uint32_t root_of(std::uint32_t vertex);
  // Returns false if they were joined already. The root of `kept` stays a root.
  bool join(std::uint32_t kept, std::uint32_t other);

 private:
  std::vector<std::uint32_t> parents_;
};

// Both functions return the rule that is broken, or null.
class GraphCheck {
 public:
  GraphCheck(const GraphRules& rules, std::int64_t vertices, std::int64_t first_label)
      : rules_(rules), vertices_(vertices), first_label_(first_label), components_left_(vertices) {}

  const char* add(std::int64_t from_label, std::int64_t to_label);
  const char* finish() const;

 private:
  bool has_directed_cycle() const;

  const GraphRules& rules_;
  std::int64_t vertices_;
  std::int64_t first_label_;
  std::int64_t components_left_;
  Components components_;
  std::unordered_set<std::uint64_t> seen_;
  std::vector<bool> has_parent_;
  std::vector<Edge> edges_;  // of a directed graph that must be acyclic
};

const std::vector<std::string>& tree_shapes();
// The parent of each vertex from 1 on, which is less than the vertex. An empty shape is any.
std::vector<std::uint32_t> make_parents(std::int64_t vertices, std::string_view shape,
                                        Random& random);
// How many edges a graph can have.
Range edge_counts(const GraphRules& rules, std::int64_t vertices);
// `edges` must be one of those counts.
std::vector<Edge> make_graph(const GraphRules& rules, std::int64_t vertices, std::int64_t edges,
                             std::string_view shape, Random& random);

}  // namespace gauntlet::description

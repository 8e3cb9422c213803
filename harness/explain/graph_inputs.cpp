#include "explain/graph_inputs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/text.hpp"

namespace gauntlet::explain {
namespace {

// A description is `start`, the words that the graph has, and `end`.
struct GraphLayout {
  std::string start;
  std::string end;
};

std::vector<GraphLayout> usual_graph_layouts() {
  std::vector<GraphLayout> layouts;
  for (const bool is_tree : {true, false}) {
    for (const char* other : {"", ", k: -1e18..1e18"}) {
      for (const char* values : {"", "a[n]: -1e18..1e18\n"}) {
        for (const char* vertices : {"1..n", "0..n-1"}) {
          const std::string start = fmt::format("spacing loose\nn: 1..1e6{}{}\n{}edges{} on {}",
                                                is_tree ? "" : ", m: 0..1e6", other, values,
                                                is_tree ? ": tree" : "[m]: graph", vertices);
          layouts.push_back({start, ""});
          layouts.push_back({start, ", weight: -1e18..1e18"});
        }
      }
    }
  }
  return layouts;
}

}  // namespace

std::optional<description::Description> describe_as_graph(const std::vector<std::string>& samples) {
  const auto all_fit = [&](const std::string& text) {
    const description::Description candidate(text);
    return std::ranges::none_of(samples, [&](const std::string& sample) {
      return candidate.find_fault(sample, {}).has_value();
    });
  };
  for (auto& layout : usual_graph_layouts()) {
    std::string& start = layout.start;
    const std::string& end = layout.end;
    if (!all_fit(start + end)) continue;
    const auto add = [&](const char* words) {
      const bool fits = all_fit(start + words + end);
      if (fits) start += words;
      return fits;
    };
    for (const char* word : {" loopless", " connected", " ordered"}) add(word);
    // Directions weaken `simple` and `acyclic`, so they come in only where those fail.
    if (!add(" simple")) add(" directed simple");
    if (!add(" acyclic")) add(" directed acyclic");
    if (contains(start, "tree")) add(" directed");
    return description::Description(start + end);
  }
  return std::nullopt;
}

}  // namespace gauntlet::explain

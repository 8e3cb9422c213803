// A suite's cases as one list, and new suites made from some of them.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "judge/cases/suite.hpp"

namespace gauntlet::author {

// A case with its group. Both point into a Suite.
struct PlacedCase {
  const Group* group;
  const Case* test;

  std::string label() const { return label_of(*group, *test); }
};

// The cases that run the program on data. Unit tests, rules and repeats under memcheck are left
// out.
std::vector<PlacedCase> placed_cases(const Suite& suite);

// At most `count` of `items`, evenly spread and in order.
template <typename Item>
std::vector<Item> spread_sample(const std::vector<Item>& items, std::size_t count) {
  if (items.size() <= count) return items;
  std::vector<Item> sample;
  for (std::size_t i = 0; i < count; ++i) sample.push_back(items[i * items.size() / count]);
  return sample;
}

// The groups that `keep` accepts, without their prerequisites.
Suite only_groups(const Suite& suite, const std::function<bool(const Group&)>& keep);

// A finding at the line where the problem declares the case.
Diagnostic about_case(const Problem& problem, const PlacedCase& placed, std::string cause,
                      std::string remedy);

}  // namespace gauntlet::author

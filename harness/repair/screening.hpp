// Finds the few among many edits that bring a program nearer to passing.
//
// All edits run on one failing example. Those that do better there run on more and more of the
// others, and each round keeps only the best.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "repair/variants.hpp"

namespace gauntlet::repair {

// How a program does on each example.
struct Standing {
  std::vector<double> marks;
  std::vector<std::string> outputs;

  bool passes(std::size_t example) const { return marks[example] == 1; }
};

// The examples of one search, and the way to run them.
struct Bench {
  const Setting& setting;
  Way way = Way::served;
  std::vector<Example> examples;
  Marker marker;

  // From 0 to 1. The fresh inputs together count for no more than the cases.
  double fitness(const Standing& standing) const;
  // How the unedited program does. `lines` gets those that it reaches on each example.
  Standing standing_of(Variants& variants, std::vector<std::vector<int>>* lines = nullptr);
};

struct Screened {
  std::size_t edit = 0;
  Standing standing;
};

// `edits` are indexes into the variants, the likeliest first. Returns those that do better than
// `before` over all examples, the best first.
std::vector<Screened> screen(Bench& bench, Variants& variants, std::span<const std::size_t> edits,
                             const Standing& before, std::size_t target);

}  // namespace gauntlet::repair

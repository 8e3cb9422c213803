// Finds the few among many edits that bring a program nearer to passing.
//
// All edits run on one failing example. Those that do better there run on more and more of the
// others, and each round keeps only the best.
#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "repair/variants.hpp"

namespace gauntlet::repair {

// How a program does on each example.
struct Standing {
  std::vector<double> marks;
  std::vector<std::string> outputs;
  std::vector<std::size_t>
      unfinished;  // these count as passed, but need the judge's time to show it

  bool passes(std::size_t example) const { return marks[example] == 1; }
  bool passes_all() const { return std::ranges::count(marks, 1.0) == std::ssize(marks); }
};

// The examples of one search, and the way to run them.
struct Bench {
  const Setting& setting;
  Way way = Way::served;
  std::vector<Example> examples;
  Marker marker;
  bool fails_only_when_large = false;

  // From 0 to 1. The fresh inputs together count for no more than the cases.
  double fitness(const Standing& standing) const;
  // The spare examples that a program is not known to fail are left out.
  bool is_in_use(std::size_t example, const Standing& standing) const {
    return !examples[example].is_spare || !standing.passes(example);
  }
  // That of a program which has not been run.
  Standing hopeful_standing() const;
  // Runs the unedited program on the examples in use. `lines` gets those that it reaches on each.
  void measure(Variants& variants, Standing& standing,
               std::vector<std::vector<int>>* lines = nullptr);
  // Runs the edited one on all others.
  void measure_spares(Variants& variants, std::size_t edit, Standing& standing);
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

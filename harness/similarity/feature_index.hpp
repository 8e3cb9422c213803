// Finds the programs that are most like a given one, without trying every pair.
//
// A feature weighs the logarithm of its rarity in the class. Two programs are as alike as the
// weight that they share, divided by a mean of their own weights. Each feature has a list of its
// programs. A search follows a program's lists from the shortest on, up to a fixed number of steps,
// and then measures the best candidates exactly. So a search costs the same in a class of any size.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "similarity/features.hpp"

namespace gauntlet::similarity {

struct Neighbour {
  std::size_t program = 0;
  double similarity = 0;  // from 0 to 1, and the same in both directions
};

class FeatureIndex {
 public:
  static constexpr std::size_t kUsualSteps = 100000;

  // Programs are numbered as in this list.
  explicit FeatureIndex(std::vector<Features> programs, std::size_t steps = kUsualSteps);

  // At most `count` programs that are accepted and share something with this one, in no order.
  std::vector<Neighbour> neighbours_of(std::size_t program, std::size_t count,
                                       const std::function<bool(std::size_t)>& accepts);

  double similarity(std::size_t one, std::size_t other) const;
  // How alike two programs are if common features weigh as much as rare ones.
  double unweighted_similarity(std::size_t one, std::size_t other) const;
  std::size_t count_programs() const { return features_.size(); }
  std::size_t count_programs_with(Hash feature) const;

 private:
  using Number = std::uint32_t;  // of a feature or a program

  void make_lists();
  std::span<const Number> programs_with(Number feature) const;
  std::uint32_t weight_of(Number feature) const;
  std::vector<Number> shared_features(std::size_t one, std::size_t other) const;
  std::vector<Number> follow_lists(std::size_t program);

  std::size_t steps_;
  std::vector<Hash> hashes_;    // of each feature, in rising order
  std::vector<Number> starts_;  // where each feature's list starts in `lists_`
  std::vector<Number> lists_;
  std::vector<std::vector<Number>> features_;   // of each program, in rising order
  std::vector<std::uint32_t> weight_by_count_;  // whole numbers, so that sums are exact
  std::vector<std::uint32_t> totals_;           // of each program
  std::vector<double> scales_;                  // of each program: its total's square root
  // Both are all zero between searches.
  std::vector<std::uint32_t> shared_;  // with each program
  std::vector<bool> is_searched_;      // for each feature
};

// The similarity of programs of these weights. The lighter one counts more, so that adding code to
// a copy hides little.
double similarity_of_weights(double shared, double one, double other);

}  // namespace gauntlet::similarity

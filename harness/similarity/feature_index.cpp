#include "similarity/feature_index.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

namespace gauntlet::similarity {

double similarity_of_weights(double shared, double one, double other) {
  const double lighter = std::min(one, other);
  return shared > 0 ? shared / lighter * std::cbrt(lighter / std::max(one, other)) : 0;
}

FeatureIndex::FeatureIndex(std::vector<Features> programs, std::size_t steps)
    : steps_(steps), features_(std::move(programs)), shared_(features_.size()) {
  make_lists();
  is_searched_.resize(hashes_.size());

  // What only one program has weighs as much as what two share, which is the most that can count.
  const auto class_size = static_cast<double>(features_.size());
  for (std::size_t users = 0; users <= features_.size(); ++users) {
    const double rarity = (class_size + 2) / std::max(static_cast<double>(users), 2.0);
    weight_by_count_.push_back(1 + static_cast<std::uint32_t>(1000 * std::log(rarity)));
  }
  for (const std::vector<Number>& features : features_) {
    std::uint32_t total = 0;
    for (const Number feature : features) total += weight_of(feature);
    totals_.push_back(total);
    scales_.push_back(std::sqrt(total));
  }
}

// Replaces each hash in `features_` by its number. It takes a range of hashes at a time, which
// needs little memory.
void FeatureIndex::make_lists() {
  constexpr std::uint64_t kRange = std::uint64_t{1} << 24;
  std::size_t count = 0;
  for (const Features& features : features_) count += features.size();
  lists_.reserve(count);
  std::vector<std::size_t> numbered(features_.size());
  std::vector<std::uint64_t> uses;  // a hash, and then a program
  for (std::uint64_t end = kRange; end <= std::uint64_t{1} << 32; end += kRange) {
    uses.clear();
    for (std::size_t program = 0; program < features_.size(); ++program) {
      const Features& features = features_[program];
      for (std::size_t i = numbered[program]; i < features.size() && features[i] < end; ++i) {
        uses.push_back(std::uint64_t{features[i]} << 32 | program);
      }
    }
    std::ranges::sort(uses);
    for (const std::uint64_t use : uses) {
      if (hashes_.empty() || hashes_.back() != use >> 32) {
        hashes_.push_back(static_cast<Hash>(use >> 32));
        starts_.push_back(static_cast<Number>(lists_.size()));
      }
      const auto program = static_cast<Number>(use);
      lists_.push_back(program);
      features_[program][numbered[program]++] = static_cast<Number>(hashes_.size() - 1);
    }
  }
  starts_.push_back(static_cast<Number>(lists_.size()));
}

std::span<const FeatureIndex::Number> FeatureIndex::programs_with(Number feature) const {
  return std::span(lists_).subspan(starts_[feature], starts_[feature + 1] - starts_[feature]);
}

std::uint32_t FeatureIndex::weight_of(Number feature) const {
  return weight_by_count_[starts_[feature + 1] - starts_[feature]];
}

// Adds to `shared_`, and returns the programs that it met.
std::vector<FeatureIndex::Number> FeatureIndex::follow_lists(std::size_t program) {
  std::vector<std::pair<std::size_t, Number>> by_length;
  for (const Number feature : features_[program]) {
    const std::size_t length = programs_with(feature).size();
    if (length > 1) by_length.emplace_back(length, feature);
  }
  std::ranges::sort(by_length);
  std::vector<Number> met;
  std::size_t steps = 0;
  for (const auto& [length, feature] : by_length) {
    const std::uint32_t weight = weight_of(feature);
    for (const Number other : programs_with(feature)) {
      if (shared_[other] == 0) met.push_back(other);
      shared_[other] += weight;
    }
    steps += length;
    if (steps >= steps_) break;
  }
  return met;
}

std::vector<Neighbour> FeatureIndex::neighbours_of(
    std::size_t program, std::size_t count, const std::function<bool(std::size_t)>& accepts) {
  std::vector<Neighbour> found;
  for (const Number other : follow_lists(program)) {
    const double shared = std::exchange(shared_[other], 0);
    if (other != program && accepts(other)) found.push_back({other, shared / scales_[other]});
  }
  if (found.size() > count) {
    std::ranges::nth_element(
        found, found.begin() + static_cast<std::ptrdiff_t>(count), {},
        [](const Neighbour& one) { return std::pair(-one.similarity, one.program); });
    found.resize(count);
  }
  for (const Number feature : features_[program]) is_searched_[feature] = true;
  for (Neighbour& neighbour : found) {
    std::uint32_t shared = 0;
    for (const Number feature : features_[neighbour.program]) {
      if (is_searched_[feature]) shared += weight_of(feature);
    }
    neighbour.similarity =
        similarity_of_weights(shared, totals_[program], totals_[neighbour.program]);
  }
  for (const Number feature : features_[program]) is_searched_[feature] = false;
  return found;
}

std::vector<FeatureIndex::Number> FeatureIndex::shared_features(std::size_t one,
                                                                std::size_t other) const {
  std::vector<Number> both;
  std::ranges::set_intersection(features_[one], features_[other], std::back_inserter(both));
  return both;
}

double FeatureIndex::similarity(std::size_t one, std::size_t other) const {
  std::uint32_t shared = 0;
  for (const Number feature : shared_features(one, other)) shared += weight_of(feature);
  return similarity_of_weights(shared, totals_[one], totals_[other]);
}

double FeatureIndex::unweighted_similarity(std::size_t one, std::size_t other) const {
  return similarity_of_weights(static_cast<double>(shared_features(one, other).size()),
                               static_cast<double>(features_[one].size()),
                               static_cast<double>(features_[other].size()));
}

std::size_t FeatureIndex::count_programs_with(Hash feature) const {
  const auto found = std::ranges::lower_bound(hashes_, feature);
  if (found == hashes_.end() || *found != feature) return 0;
  return programs_with(static_cast<Number>(found - hashes_.begin())).size();
}

}  // namespace gauntlet::similarity

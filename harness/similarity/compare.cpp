#include "similarity/compare.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <tuple>
#include <utility>

#include "similarity/feature_index.hpp"
#include "support/interrupt.hpp"

namespace gauntlet::similarity {
namespace {

constexpr std::size_t kNearest = 10;
constexpr std::size_t kCandidates = 40;
constexpr std::size_t kMostClose = 50;
// Sizes are numbers of symbols that are not the starter's. A line has about eight.
constexpr double kTinyProgram = 60;
constexpr double kShortProgram = 100;
constexpr double kFewestForEvidence = 20;

// Sorts the most alike first.
std::tuple<double, std::size_t, std::size_t> rank_of(const Pair& pair) {
  return {-pair.similarity, pair.one, pair.other};
}

// Programs that tie share a place. They are mostly copies of one program, and would otherwise crowd
// out all others. A list that may go on beyond the candidates is cut at ten.
void keep_nearest(std::vector<Pair>& pairs) {
  std::ranges::sort(pairs, {}, rank_of);
  std::size_t kept = 0;
  for (std::size_t places = 0; kept < pairs.size(); ++kept) {
    if (kept == 0 || pairs[kept].similarity != pairs[kept - 1].similarity) ++places;
    if (places > kNearest) break;
  }
  pairs.resize(kept == kCandidates ? kNearest : kept);
}

double to_four_places(double similarity) { return std::round(similarity * 1e4) / 1e4; }

double median_of(std::vector<double> values) {
  std::ranges::sort(values);
  return values.empty() ? 0 : values[(values.size() - 1) / 2];
}

// Disjoint sets of works.
class Joined {
 public:
  explicit Joined(std::size_t count) : parents_(count) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  // Returns false if they were in one set already.
  bool join(std::size_t one, std::size_t other) {
    one = root_of(one);
    other = root_of(other);
    parents_[other] = one;
    return one != other;
  }

 private:
  std::size_t root_of(std::size_t work) {
    while (parents_[work] != work) work = parents_[work] = parents_[parents_[work]];
    return work;
  }

  std::vector<std::size_t> parents_;
};

class ClassComparison {
 public:
  ClassComparison(const std::vector<Work>& works, const std::vector<CodeFile>& starter,
                  Unused unused)
      : works_(works),
        unused_(unused),
        starter_(plain_code_of(starter, Unused::kept)),
        index_(read_works()) {}

  Findings findings() {
    Findings found{.only_starter = only_starter_, .spread = spread(), .compared = present_.size()};
    std::vector<double> best;
    for (const std::size_t work : present_) {
      check_interrupt();
      const std::vector<Pair> pairs = nearest_to(work);
      best.push_back(pairs.empty() ? 0 : pairs.front().similarity);
      found.nearest.insert(found.nearest.end(), pairs.begin(), pairs.end());
    }
    found.usual_nearest = median_of(best);
    found.typical_pair = median_over_pairs([&](std::size_t one, std::size_t other) {
      return to_four_places(index_.similarity(one, other) * evidence_in(one, other));
    });
    std::ranges::sort(found.nearest, {}, rank_of);
    const auto is_same = [&](const auto& a, const auto& b) { return rank_of(a) == rank_of(b); };
    found.nearest.erase(std::unique(found.nearest.begin(), found.nearest.end(), is_same),
                        found.nearest.end());
    add_close_pairs(found);
    return found;
  }

 private:
  std::vector<Features> read_works() {
    const Features given = features_of(starter_);
    std::vector<Features> all;
    for (const Work& work : works_) {
      check_interrupt();
      const PlainCode code = plain_code_of(work.read(), unused_);
      Features features = features_of(code);
      const auto with_starter = static_cast<double>(features.size());
      std::erase_if(features, [&](Hash hash) { return std::ranges::binary_search(given, hash); });
      const double own_share = static_cast<double>(features.size()) / std::max(with_starter, 1.0);
      sizes_.push_back(own_share * static_cast<double>(count_symbols(code)));
      if (work.earlier_class.empty()) {
        outputs_.add_program(work.wrong_outputs);
        if (!code.empty()) (features.empty() ? only_starter_ : present_).push_back(all.size());
      }
      all.push_back(sample_of(features));
    }
    return all;
  }

  std::vector<SharedOutput> shared_outputs(std::size_t one, std::size_t other) const {
    return outputs_.rare_in_both(works_[one].wrong_outputs, works_[other].wrong_outputs);
  }

  // From 0 to 1. Two people write the same few tokens by chance.
  double evidence_in(std::size_t one, std::size_t other) const {
    return std::min(1.0, std::min(sizes_[one], sizes_[other]) / kFewestForEvidence);
  }

  // A large class has too many pairs, so it is sampled.
  double median_over_pairs(const std::function<double(std::size_t, std::size_t)>& measure) const {
    constexpr std::size_t kSampledPairs = 500;
    const std::size_t count = present_.size();
    const std::size_t all = count < 2 ? 0 : count * (count - 1);
    std::vector<double> values;
    for (Hash i = 0; i < std::min(all, kSampledPairs); ++i) {
      const bool is_sample = all > kSampledPairs;
      const std::size_t one = (is_sample ? extend(i, 1) : i) % count;
      const std::size_t step = 1 + (is_sample ? extend(i, 2) : i / count) % (count - 1);
      values.push_back(measure(present_[one], present_[(one + step) % count]));
    }
    return median_of(values);
  }

  std::vector<Pair> nearest_to(std::size_t work) {
    const std::string& team = works_[work].team;
    const auto is_outsider = [&](std::size_t other) {
      return team.empty() || works_[other].team != team || !works_[other].earlier_class.empty();
    };
    std::vector<Pair> pairs;
    for (const auto& [other, by_code] : index_.neighbours_of(work, kCandidates, is_outsider)) {
      const double similarity = with_shared_outputs(by_code * evidence_in(work, other),
                                                    shared_outputs(work, other).size());
      pairs.push_back({std::min(work, other), std::max(work, other), to_four_places(similarity)});
    }
    keep_nearest(pairs);
    return pairs;
  }

  Spread spread() const {
    constexpr std::size_t kFewestForLikeness = 8;
    constexpr double kMostlyAlike = 0.7;
    const std::size_t count = present_.size();
    std::vector<double> sizes;
    for (const std::size_t work : present_) sizes.push_back(sizes_[work]);
    const double size = median_of(sizes);
    if (count > 1 && size < kTinyProgram) return Spread::small_task;
    if (count < kFewestForLikeness) return Spread::varied;
    const double likeness = median_over_pairs([&](std::size_t one, std::size_t other) {
      return index_.unweighted_similarity(one, other);
    });
    if (size < kShortProgram) return likeness < kClose ? Spread::varied : Spread::small_task;
    // Any two long programs have most short runs in common.
    return likeness < kMostlyAlike ? Spread::varied : Spread::mostly_alike;
  }

  void add_close_pairs(Findings& found) const {
    // Two unusually long answers to a small task still mean something.
    const double least =
        found.spread == Spread::small_task ? 1.5 * kShortProgram : kFewestForEvidence;
    Joined joined(works_.size());
    // Identical works are listed by themselves, so one pair stands for all of a set.
    for (const std::vector<std::size_t>& set : identical_among(works_)) {
      for (std::size_t i = 2; i < set.size(); ++i) joined.join(set[1], set[i]);
    }
    for (const Pair& pair : found.nearest) {
      if (pair.similarity < kClose) break;
      if (std::min(sizes_[pair.one], sizes_[pair.other]) < least) continue;
      if (!joined.join(pair.one, pair.other)) continue;
      if (found.close.size() == kMostClose) {
        ++found.more_close;
        continue;
      }
      const auto code_of = [&](std::size_t work) {
        return plain_code_of(works_[work].read(), unused_);
      };
      found.close.push_back(
          {pair, shared_passages(code_of(pair.one), code_of(pair.other), starter_, index_),
           shared_outputs(pair.one, pair.other)});
    }
  }

  const std::vector<Work>& works_;
  Unused unused_;
  PlainCode starter_;
  std::vector<double> sizes_;
  std::vector<std::size_t> only_starter_;
  std::vector<std::size_t> present_;  // the works of this class that have code of their own
  OutputCounts outputs_;
  FeatureIndex index_;  // Making it fills the four members above.
};

}  // namespace

Findings compare_works(std::vector<Work> works, const std::vector<CodeFile>& starter,
                       Unused unused) {
  Findings found = ClassComparison(works, starter, unused).findings();
  found.works = std::move(works);
  return found;
}

}  // namespace gauntlet::similarity

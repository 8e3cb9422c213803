// Tries the edits of one file of one candidate, a slice at a time and the likeliest first.
#pragma once

#include <deque>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "repair/lenders.hpp"
#include "repair/screening.hpp"

namespace gauntlet::repair {

inline constexpr std::size_t kMostEdits = 3;

struct Candidate {
  Revision revision;
  Standing standing;
  std::size_t edits = 0;                       // One may take several lines, and two may share one.
  double cost = 0;                             // of all of them
  std::vector<std::vector<SourceLine>> steps;  // the lines that each edit of the search took first
};

class Expansion {
 public:
  // It does no work yet. The bench and the lenders must outlive it.
  Expansion(Bench& bench, Candidate parent, std::string file, std::span<const Lender> lenders);
  Expansion(const Expansion&) = delete;
  Expansion& operator=(const Expansion&) = delete;

  const Candidate& parent() const { return parent_; }
  std::size_t steps_done() const { return steps_; }
  // Whether some of the cheap edits have not been run on any example yet.
  bool has_new_edits() const { return steps_ < 2 || !waiting_.empty(); }
  bool is_done() const {
    return steps_ > 0 && waiting_.empty() && unswitched_.empty() && again_.empty();
  }

  // Returns the edited programs that do better than the parent, the best first.
  std::vector<Candidate> step();

 private:
  struct Slice {
    std::vector<const source::Edit*> edits;
    std::unique_ptr<Variants> variants;
  };

  void list_edits();
  void choose_targets();
  void learn_lines(Variants& variants);
  bool reaches(std::size_t example, const source::Edit& edit) const;
  Slice next_slice();
  std::vector<Candidate> try_slice(Slice& slice, std::size_t target);

  Bench& bench_;
  Candidate parent_;
  std::string file_;
  std::span<const Lender> lenders_;
  std::string text_;
  source::Tree tree_;
  std::vector<source::Edit> edits_;
  std::vector<std::size_t> targets_;     // failing examples
  std::vector<std::vector<int>> lines_;  // that each example reaches, once that is known
  std::deque<const source::Edit*> waiting_;
  std::deque<const source::Edit*> unswitched_;  // each needs a build of its own
  std::deque<Slice> slices_;
  std::set<std::pair<std::size_t, std::size_t>> again_;  // a further target, and a slice
  std::size_t steps_ = 0;
};

}  // namespace gauntlet::repair

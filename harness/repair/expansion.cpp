#include "repair/expansion.hpp"

#include <algorithm>
#include <cmath>

#include "source/edits/text_edits.hpp"
#include "support/text.hpp"

namespace gauntlet::repair {

Expansion::Expansion(Bench& bench, Candidate parent, std::string file,
                     std::span<const Lender> lenders)
    : bench_(bench), parent_(std::move(parent)), file_(std::move(file)), lenders_(lenders) {}

// An example that needs two edits hides each of them, so other examples get a turn too.
void Expansion::choose_targets() {
  constexpr std::size_t kMostTargets = 3;
  const Standing& standing = parent_.standing;
  for (std::size_t i = 0; i < standing.marks.size() && targets_.size() < kMostTargets; ++i) {
    const auto fails_alike = [&](std::size_t known) {
      return standing.outputs[known] == standing.outputs[i] &&
             bench_.examples[known].answer == bench_.examples[i].answer;
    };
    if (!standing.passes(i) && std::ranges::none_of(targets_, fails_alike)) targets_.push_back(i);
  }
}

void Expansion::list_edits() {
  constexpr std::size_t kMostTexts = 4;
  text_ = parent_.revision.text(file_);
  tree_ = source::parse_tree(text_, bench_.setting.language.family);
  if (tree_.statements.empty()) return;
  edits_ = source::repair_edits(tree_);
  std::ranges::move(source::own_text_edits(tree_), std::back_inserter(edits_));
  // Where a visible answer gives the same text, it is no secret. Of equal edits the first stays.
  for (const bool hidden : {false, true}) {
    std::set<std::string> answers;
    for (std::size_t i = 0; i < bench_.examples.size() && answers.size() < kMostTexts; ++i) {
      const Example& example = bench_.examples[i];
      if (parent_.standing.passes(i) || example.is_hidden != hidden ||
          !answers.insert(example.answer).second) {
        continue;
      }
      for (source::Edit& edit :
           source::edits_towards(tree_, parent_.standing.outputs[i], example.answer)) {
        if (hidden) edit.origin = EditOrigin::hidden_case;
        edits_.push_back(std::move(edit));
      }
    }
  }
  std::ranges::move(edits_from(lenders_, tree_), std::back_inserter(edits_));
  const SchemaMaker maker(tree_);
  const bool switches = uses_schema(bench_.setting, bench_.way);
  const bool never_ends = bench_.examples[targets_[0]].verdict == Verdict::TLE;
  for (source::Edit& edit : edits_) {
    // What fails only on large inputs mostly overflows. Otherwise a type is rarely worth a build.
    if (edit.kind == EditKind::type && bench_.fails_only_when_large) edit.cost -= 2;
    if (edit.kind == EditKind::type && switches && !maker.size_of(edit)) edit.cost += 1.5;
    if (edit.kind == EditKind::control && never_ends) edit.cost = edit.cost / 2;
  }
  source::rank_edits(edits_);
  constexpr std::size_t kMostUnswitched = 12;
  for (const source::Edit& edit : edits_) {
    const bool is_long = edit.splices.size() > 2 || parent_.revision.edits().size() >= kMostEdits;
    if (is_long && parent_.revision.with(file_, edit).edits().size() > kMostEdits) continue;
    if (!switches || maker.size_of(edit)) {
      waiting_.push_back(&edit);
    } else if (unswitched_.size() < kMostUnswitched) {
      unswitched_.push_back(&edit);
    }
  }
}

bool Expansion::reaches(std::size_t example, const source::Edit& edit) const {
  return edit.line == 0 || lines_.empty() || has(lines_[example], edit.line);
}

// A line that mostly the failing runs reach goes first, and one that none of them reaches is
// dropped.
void Expansion::learn_lines(Variants& variants) {
  bench_.measure(variants, parent_.standing, &lines_);
  std::map<int, std::pair<double, double>> runs;  // that fail, and in all
  double failing = 0;
  for (std::size_t i = 0; i < lines_.size(); ++i) {
    const double fails = parent_.standing.passes(i) ? 0 : 1;
    failing += fails;
    for (const int line : lines_[i]) runs[line] = {runs[line].first + fails, runs[line].second + 1};
  }
  const auto suspicion = [&](const source::Edit* edit) {
    const auto [failed, all] = runs[edit->line];
    return edit->line == 0 ? 0.5 : failed / std::sqrt(std::max(failing * all, 1.0));
  };
  std::erase_if(waiting_,
                [&](const source::Edit* edit) { return runs.size() <= 1 || suspicion(edit) == 0; });
  std::ranges::stable_sort(waiting_, {},
                           [&](const source::Edit* edit) { return edit->cost - suspicion(edit); });
}

Expansion::Slice Expansion::next_slice() {
  // A method of Java may have at most 64 KiB of code.
  constexpr std::size_t kMostBytes = 45'000;
  const Setting& setting = bench_.setting;
  const bool builds_each = !unswitched_.empty() && (waiting_.empty() || steps_ % 4 == 3);
  const Way way = builds_each ? Way::built : bench_.way;
  std::deque<const source::Edit*>& queue = builds_each ? unswitched_ : waiting_;
  const bool builds_slowly = setting.language.family == source::Family::cpp ||
                             setting.language.family == source::Family::java;
  std::size_t most = builds_slowly ? 1200 : 700;
  if (way != Way::served) most = way == Way::switched ? 400 : (builds_slowly ? 3 : 8);
  const SchemaMaker maker(tree_);
  Slice slice;
  for (std::size_t bytes = 0; !queue.empty() && slice.edits.size() < most && bytes < kMostBytes;
       queue.pop_front()) {
    slice.edits.push_back(queue.front());
    if (uses_schema(setting, way)) bytes += maker.size_of(*queue.front()).value_or(0);
  }
  slice.variants = make_variants(setting, way, {parent_.revision, file_, tree_, slice.edits});
  return slice;
}

std::vector<Candidate> Expansion::try_slice(Slice& slice, std::size_t target) {
  std::vector<std::size_t> reached;
  for (std::size_t i = 0; i < slice.edits.size(); ++i) {
    if (reaches(target, *slice.edits[i])) reached.push_back(i);
  }
  std::vector<Candidate> better;
  for (Screened& one : screen(bench_, *slice.variants, reached, parent_.standing, target)) {
    const source::Edit& edit = *slice.edits[one.edit];
    Revision revision = parent_.revision.with(file_, edit);
    if (revision.edits().size() > kMostEdits || revision.edits().empty()) continue;
    std::vector<std::vector<SourceLine>> steps = parent_.steps;
    steps.emplace_back();
    const auto& made = revision.edits();
    for (std::size_t later = parent_.revision.edits().size(); later < made.size(); ++later) {
      steps.back().push_back(made[later].place);
    }
    better.push_back({std::move(revision), std::move(one.standing), parent_.edits + 1,
                      parent_.cost + edit.cost, std::move(steps)});
  }
  return better;
}

std::vector<Candidate> Expansion::step() {
  if (steps_ == 0) {
    choose_targets();
    if (!targets_.empty()) list_edits();
  }
  ++steps_;
  // After a first few, edits that need their own builds wait for all that is cheaper.
  if (waiting_.empty() && (unswitched_.empty() || (!again_.empty() && steps_ > 2))) {
    if (again_.empty()) return {};
    const auto [target, slice] = again_.extract(again_.begin()).value();
    return try_slice(slices_[slice], targets_[target]);
  }
  const std::size_t unswitched = unswitched_.size();
  Slice& slice = slices_.emplace_back(next_slice());
  if (!slice.variants) return {};
  if (unswitched == unswitched_.size()) {
    if (lines_.empty() && bench_.way == Way::served) learn_lines(*slice.variants);
    for (std::size_t target = 1; target < targets_.size(); ++target) {
      again_.emplace(target, slices_.size() - 1);
    }
  }
  return try_slice(slice, targets_[0]);
}

}  // namespace gauntlet::repair

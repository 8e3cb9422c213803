#include "repair/fix_search.hpp"

#include <algorithm>
#include <cmath>
#include <list>

#include "judge/judge.hpp"
#include "repair/bench_setup.hpp"
#include "repair/expansion.hpp"
#include "source/edits/alignment.hpp"
#include "support/text.hpp"

namespace gauntlet::repair {
namespace {

class FixSearch {
 public:
  FixSearch(const Setting& setting, const Task& task, const std::vector<std::string>& files)
      : task_(task),
        files_(files),
        all_(examples_of(task)),
        bench_{.setting = setting, .marker = Marker(setting.resources, setting.suite.problem)},
        late_for_single_edits_(0.6 * setting.seconds_left()) {}

  Finding run(const Revision& start) {
    const Setting& setting = bench_.setting;
    for (const std::string& file : files_) {
      const std::string text = start.text(file);
      const source::Tree tree = source::parse_tree(text, setting.language.family);
      if (tree.phrases.empty() && tree.macros.empty()) continue;
      lenders_[file] = nearest_lenders(tree, setting.language.name, task_.donors);
      if (first_ || tree.phrases.empty()) continue;
      first_ = set_up(bench_, all_, {start, file, tree});
      if (!first_) return {};
    }
    if (!first_) return {};
    first_edits_ = start.edits().size();
    open({start, *first_, first_edits_});
    while (!open_.empty() && setting.seconds_left() > 0) {
      const auto next =
          std::ranges::max_element(open_, {}, [&](const Expansion& one) { return promise(one); });
      std::vector<Candidate> better = next->step();
      if (next->is_done()) open_.erase(next);
      if (std::optional<Fix> fix = take(std::move(better))) {
        mark_hidden_numbers(fix->first);
        for (LineEdit& edit : fix->more) mark_hidden_numbers(edit);
        return {.fix = std::move(fix)};
      }
    }
    return {.suspect = suspect(), .ran_out_of_time = !open_.empty()};
  }

 private:
  // What a single edit has shown about its line.
  struct Evidence {
    SourceLine place;
    double cost = 0;
    bool mends_all = false;  // of the cases
  };

  void open(const Candidate& candidate) {
    for (const auto& [file, lenders] : lenders_) {
      open_.emplace_back(bench_, candidate, file, lenders);
    }
  }

  double promise(const Expansion& expansion) const {
    const Candidate& parent = expansion.parent();
    const auto steps = static_cast<double>(expansion.steps_done());
    const bool is_single = parent.edits == first_edits_ && expansion.has_new_edits();
    if (is_single && bench_.setting.seconds_left() > late_for_single_edits_) return 1000 - steps;
    const double start = bench_.fitness(*first_);
    const double progress = (bench_.fitness(parent.standing) - start) / (1 - start);
    return std::sqrt(std::max(progress, 0.0)) - 0.05 * parent.cost -
           (parent.edits == first_edits_ ? 0.04 : 0.15) * steps;
  }

  // With nothing but a few cases to go by, one edit may pass by chance. That shows where edits of
  // several lines do equally well.
  bool passes_by_chance(const std::vector<Candidate>& better) const {
    constexpr std::size_t kMostRivalLines = 2;
    if (!task_.fresh.empty() || better.empty()) return false;
    std::vector<SourceLine> lines;
    for (const Candidate& one : better) {
      const LineEdit& last = one.revision.edits().back();
      const bool is_rival = one.standing.passes_all() && one.cost < better[0].cost + 1.5 &&
                            last.kind <= EditKind::arithmetic;
      if (is_rival && !has(lines, last.place)) lines.push_back(last.place);
    }
    return lines.size() > kMostRivalLines;
  }

  std::optional<Fix> take(std::vector<Candidate> better) {
    constexpr std::size_t kMostOpened = 4;
    std::size_t opened = 0;
    if (passes_by_chance(better)) return std::nullopt;
    for (Candidate& candidate : better) {
      if (candidate.standing.passes_all()) {
        if (bench_.setting.seconds_left() < -1) continue;
        if (std::optional<Fix> fix =
                confirm_shortest(candidate.revision, candidate.standing, candidate.steps)) {
          return fix;
        }
        continue;
      }
      if (candidate.edits == 1) note_evidence(candidate);
      // Of programs that behave alike, the likeliest stands for all.
      if (candidate.edits < kMostEdits && opened < kMostOpened &&
          seen_.insert(candidate.standing.outputs).second) {
        ++opened;
        open(candidate);
      }
    }
    return std::nullopt;
  }

  // Judging goes on after a failure, which is slow. So what is likeliest to fail is run first.
  bool passes_open_examples(const Revision& revision, const Standing& standing) {
    constexpr int kMostTimeouts = 2;
    const Setting& setting = bench_.setting;
    const compile::Build build =
        setting.resources.builder.build(revision.sources(), setting.options);
    std::vector<const Case*> open;
    open.reserve(standing.unfinished.size());
    for (const std::size_t i : standing.unfinished) open.push_back(&bench_.examples[i].test);
    for (const Example& example : all_) {
      const bool is_fresh = !example.is_case() && !example.is_spare && bench_.way != Way::served;
      if ((example.failed() || is_fresh) &&
          std::ranges::find(bench_.examples, example.test, &Example::test) ==
              bench_.examples.end()) {
        open.push_back(&example.test);
      }
    }
    return build.program && std::ranges::all_of(open, [&](const Case* test) {
             if (test->probe != Probe{}) return true;
             if (setting.seconds_left() < -1 || timeouts_ == kMostTimeouts) return false;
             const Verdict verdict =
                 judge::judge_case(setting.resources, *build.program, *test).verdict;
             timeouts_ += verdict == Verdict::TLE ? 1 : 0;
             return verdict == Verdict::AC;
           });
  }

  // An early edit may have been made needless by a later one.
  std::optional<Fix> confirm_shortest(const Revision& found, const Standing& its_standing,
                                      std::span<const std::vector<SourceLine>> steps) {
    const std::string& file = lenders_.begin()->first;
    for (std::size_t i = 0; i + 1 < steps.size() && bench_.setting.seconds_left() > 0; ++i) {
      const Revision shorter = found.without(steps[i]);
      const std::string text = shorter.text(file);
      const source::Tree tree = source::parse_tree(text, bench_.setting.language.family);
      if (tree.statements.empty() || steps[i].empty()) continue;
      const auto variants = make_variants(bench_.setting, bench_.way, {shorter, file, tree});
      if (!variants) continue;
      Standing standing = bench_.hopeful_standing();
      bench_.measure(*variants, standing);
      if (standing.passes_all()) bench_.measure_spares(*variants, kUnedited, standing);
      if (!standing.passes_all()) continue;
      if (std::optional<Fix> fix = confirm_shortest(shorter, standing, steps.subspan(i + 1))) {
        return fix;
      }
    }
    return passes_open_examples(found, its_standing) ? confirm(bench_.setting, found, task_.result)
                                                     : std::nullopt;
  }

  // An edit such as 4270 to 4271 takes nothing from a case, and still tells a hidden one's number.
  void mark_hidden_numbers(LineEdit& edit) const {
    compile::TeacherFiles& teacher = bench_.setting.resources.builder.teacher_files();
    for (const std::string_view piece : source::pieces_of(edit.after, SIZE_MAX)) {
      if (piece.size() < 2 || !is_digit(piece[0]) || task_.sources.mentions(piece)) continue;
      const auto is_in = [&](bool hidden) {
        return std::ranges::any_of(all_, [&](const Example& example) {
          return example.is_hidden == hidden && (example.is_case() || !hidden) &&
                 has(source::pieces_of(all_text_of(example, task_.suite.problem, teacher),
                                       SIZE_MAX),
                     piece);
        });
      };
      if (edit.origin == EditOrigin::own && !is_in(false) && is_in(true)) {
        edit.origin = EditOrigin::hidden_case;
      }
    }
  }

  void note_evidence(const Candidate& candidate) {
    int failing = 0;
    int mended = 0;
    for (std::size_t i = 0; i < bench_.examples.size(); ++i) {
      if (!bench_.examples[i].is_spare && first_->passes(i) && !candidate.standing.passes(i)) {
        return;
      }
      if (first_->passes(i) || !bench_.examples[i].is_case()) continue;
      ++failing;
      mended += candidate.standing.passes(i) ? 1 : 0;
    }
    const std::vector<LineEdit>& edits = candidate.revision.edits();
    if (mended > 0 && edits.size() == 1 && (mended == failing || edits[0].kind == EditKind::text)) {
      evidence_.push_back({edits[0].place, candidate.cost, mended == failing});
    }
  }

  // Where a likely edit makes all cases pass, or corrects a slip in a message, its line is wrong
  // even though other inputs still fail. An edit of another line must not do as well.
  std::optional<SourceLine> suspect() const {
    const auto best = std::ranges::min_element(evidence_, {}, &Evidence::cost);
    if (best == evidence_.end() || best->cost > 1.5) return std::nullopt;
    const bool has_rival = std::ranges::any_of(evidence_, [&](const Evidence& other) {
      return other.place != best->place && other.mends_all && other.cost < best->cost + 2;
    });
    return has_rival ? std::nullopt : std::optional(best->place);
  }

  const Task& task_;
  const std::vector<std::string>& files_;
  std::vector<Example> all_;
  Bench bench_;
  double late_for_single_edits_;
  std::map<std::string, std::vector<Lender>> lenders_;  // for each file that is edited
  std::optional<Standing> first_;
  std::size_t first_edits_ = 0;
  int timeouts_ = 0;
  std::list<Expansion> open_;
  std::set<std::vector<std::string>> seen_;
  std::vector<Evidence> evidence_;
};

}  // namespace

Finding search_for_fix(const Setting& setting, const Task& task, const Revision& start,
                       const std::vector<std::string>& files) {
  return FixSearch(setting, task, files).run(start);
}

std::optional<Fix> confirm(const Setting& setting, const Revision& revision, const Result& before) {
  const compile::Build build = setting.resources.builder.build(revision.sources(), setting.options);
  const Result result = judge::judge(setting.resources, setting.suite, build, {.is_trial = true});
  const std::vector<Group>& groups = setting.suite.problem.groups;
  if (!result.grade.raw_score() || result.groups.size() != groups.size()) return std::nullopt;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    const bool passed_before = i < before.groups.size() && before.groups[i].verdict == Verdict::AC;
    const bool must_pass =
        passed_before || (!groups[i].has_derived_cases() && !groups[i].cases.empty());
    if (must_pass && result.groups[i].verdict != Verdict::AC) return std::nullopt;
  }
  std::vector<LineEdit> edits = as_told(revision.edits());
  if (edits.empty()) return std::nullopt;
  return Fix{.first = edits[0],
             .score = result.grade.raw_score(),
             .more = {edits.begin() + 1, edits.end()}};
}

}  // namespace gauntlet::repair

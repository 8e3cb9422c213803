#include "grading/settling.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>

#include "grading/intake/words.hpp"
#include "render/details.hpp"
#include "support/printable.hpp"

namespace gauntlet::grading {
namespace {

constexpr double kSameScore = 1e-9;

double share_of(const Result& result) {
  const Grade& grade = result.grade;
  return grade.max_score() > 0 ? grade.raw_score().value_or(0) / grade.max_score() : 0;
}

// A text that is the same for two cases if a program passes both by doing the same.
std::string answer_of(const Case& test) {
  return test.built.answer_hash + test.probe.subject + test.built.tests_hash;
}

// What the passed cases say about whether a program was written for a problem.
struct Evidence {
  std::size_t answers = 0;  // the number of different ones
  bool is_beyond_luck = false;
};

Evidence evidence_in(const Result& result, const Problem& problem) {
  static constexpr std::array<std::string_view, 4> kEasyGuesses = {"", "0", "1", "-1"};
  std::map<std::string, std::size_t> cases_with_answer;
  std::map<std::string, const Case*> passed;
  for (std::size_t i = 0; i < std::min(result.groups.size(), problem.groups.size()); ++i) {
    if (problem.groups[i].has_derived_cases()) continue;
    const std::vector<CaseResult>& outcomes = result.groups[i].cases;
    for (std::size_t j = 0; j < problem.groups[i].cases.size(); ++j) {
      const Case& test = problem.groups[i].cases[j];
      const std::string answer = answer_of(test);
      ++cases_with_answer[answer];
      if (j < outcomes.size() && outcomes[j].credit > 0) passed[answer] = &test;
    }
  }
  const auto is_hard_to_guess = [&](const auto& answer) {
    const Case& test = *answer.second;
    const std::optional<TextRule>& rule = test.want.output_rule;
    const std::string text = rule ? rule->equals.value_or("") : test.want.output.read(16);
    return cases_with_answer[answer.first] == 1 &&
           (test.probe.kind == Probe::Kind::unit_test || !test.want.writes.empty() ||
            std::ranges::count(kEasyGuesses, trim(text)) == 0);
  };
  return {passed.size(), has_full_marks(result) || passed.size() > 1 ||
                             std::ranges::any_of(passed, is_hard_to_guess)};
}

// Whether two problems have a case in common, or names that begin with the same word.
bool are_versions(const Problem& one, const Problem& other) {
  const std::vector<Word> words = words_of(one.name);
  const std::vector<Word> other_words = words_of(other.name);
  if (!words.empty() && !other_words.empty() && words[0].letters == other_words[0].letters &&
      without_filler({words[0]}).size() == 1) {
    return true;
  }
  std::set<std::string> cases;
  for (const Group& group : one.groups) {
    if (group.has_derived_cases()) continue;
    for (const Case& test : group.cases) cases.insert(test.built.input_hash + answer_of(test));
  }
  return std::ranges::any_of(other.groups, [&](const Group& group) {
    return std::ranges::any_of(group.cases, [&](const Case& test) {
      return cases.contains(test.built.input_hash + answer_of(test));
    });
  });
}

// Each stand-in by itself, and then one for each part at once: the first ones, and the last ones.
std::vector<std::vector<StandIn>> ways_to_swap(const std::vector<StandIn>& stand_ins) {
  std::vector<std::vector<StandIn>> ways;
  std::vector<StandIn> first;
  std::vector<StandIn> last;
  for (const StandIn& one : stand_ins) {
    ways.push_back({one});
    if (first.empty() || first.back().part != one.part) {
      first.push_back(one);
      last.emplace_back();
    }
    last.back() = one;
  }
  if (first.size() > 1) ways.push_back(first);
  if (first.size() > 1 && first.size() < stand_ins.size()) ways.push_back(last);
  return ways;
}

// An IDE also looks for modules from the top of the project, which plain Python does not.
std::optional<std::string> module_not_found(const Result& result, const Inventory& files) {
  constexpr std::string_view kSign = "No module named '";
  const GroupResult* const group = render::first_failure(result);
  const CaseResult* const failed = group != nullptr ? render::first_failure(*group) : nullptr;
  const std::size_t at = failed != nullptr ? failed->error_output.rfind(kSign) : std::string::npos;
  if (at == std::string::npos) return std::nullopt;
  std::string module = failed->error_output.substr(at + kSign.size());
  module.erase(std::min(module.find_first_of(".'"), module.size()));
  for (std::size_t file = 0; file < files.size(); ++file) {
    const auto is_it = [&](const fs::path& part) { return part.stem() == module; };
    if (files.is_plain(file) && std::ranges::any_of(fs::path(files[file].name), is_it)) {
      return module;
    }
  }
  return std::nullopt;
}

// Judges the programs that were not selected for one problem.
class RivalCheck {
 public:
  RivalCheck(const JudgedAnswer& answer, std::span<const Result> results, AssignmentJudge& judge)
      : answer_(answer), files_(*answer.matching.inventory), results_(results), judge_(judge) {}

  std::optional<std::string> doubt_from(const Rival& rival) {
    const Entry& entry = files_[rival.file];
    const std::string name = "'" + excerpt(entry.name, 120) + "'";
    try {
      const std::optional<Result> tried = judge_rival(rival);
      if (!tried) return std::nullopt;
      if (tried->verdict == Verdict::JE) throw MachineError(tried->message);
      if (tried->verdict == Verdict::CE && entry.language_is_guessed &&
          entry.standing == Standing::disguised && !rival.is_foreign) {
        return name + " looks like a program, but its name does not give its language";
      }
      if (!does_better(rival, *tried)) return std::nullopt;
      return fmt::format("{} was not graded for it, but would score {}", name,
                         format_number(tried->grade.raw_score().value_or(0)));
    } catch (const MachineError& error) {
      // A program that is graded for another problem has its own judge error there.
      if (entry.standing == Standing::witness || rival.home) return std::nullopt;
      return fmt::format("{} could not be tried: {}", name,
                         excerpt(join(split_words(error.what()), " "), 300));
    }
  }

  // A fault of the machine is thrown, since the graded program needs the same tools.
  std::optional<std::string> doubt_from(std::span<const StandIn> stand_ins,
                                        source::Sources sources) {
    std::vector<std::string> swaps;
    for (const auto& [file, part] : stand_ins) {
      sources.files[part] = files_.graph_of(file)[file].given.content.read(64 * kMebibyte);
      swaps.push_back(fmt::format("'{}' in place of '{}'", files_[file].name, part));
    }
    const Result tried = judge_.try_on_all_cases(sources, answer_.problem);
    if (tried.verdict == Verdict::JE) throw MachineError(tried.message);
    if (share_of(tried) <= share_of(answer_.result) + kSameScore) return std::nullopt;
    return fmt::format("With {}, the program would score {}", excerpt(join(swaps, ", "), 400),
                       format_number(tried.grade.raw_score().value_or(0)));
  }

 private:
  const Result* result_at_home(const Rival& rival) const {
    if (!rival.home) return nullptr;
    const Result& result = results_[*rival.home];
    return result.submission == files_[rival.file].name ? &result : nullptr;
  }

  // Whether the program has shown that it was written for the problem that it is graded for.
  bool belongs_elsewhere(const Rival& rival) const {
    constexpr std::size_t kTellingAnswers = 3;
    const Result* const home = result_at_home(rival);
    return rival.home && home != nullptr &&
           (has_full_marks(*home) ||
            evidence_in(*home, judge_.problem(*rival.home)).answers >= kTellingAnswers);
  }

  // Whether the graded program would be right, or better, in the rival's place. The files for an
  // easy and a hard version both pass the easy one's cases, so full marks there do not show which
  // is which.
  bool may_be_swapped(const Rival& rival, const Selection& selected) {
    const Result* const home = result_at_home(rival);
    if (!rival.home || home == nullptr) return true;
    const Result there = judge_.try_on_all_cases(selected.sources, *rival.home);
    return has_full_marks(there) || share_of(there) > share_of(*home);
  }

  // Nothing if the program cannot be the answer, which spares a tidy class nearly all of this work.
  std::optional<Result> judge_rival(const Rival& rival) {
    const Problem& problem = judge_.problem(answer_.problem);
    const Selection* const selected = selection_of(answer_.match);
    const bool is_taken = belongs_elsewhere(rival);
    if (is_taken && selected != nullptr && rival.home &&
        !are_versions(judge_.problem(*rival.home), problem)) {
      return std::nullopt;
    }
    const auto sources = files_.sources_of(rival.file, answer_.problem);
    if (!sources) throw MachineError("it is larger than 64 MiB");
    const bool shows_work = evidence_in(answer_.result, problem).answers > 1;
    if (rival.is_foreign) {
      const Verdict verdict = judge_.verdict_on_samples(*sources, answer_.problem);
      const bool fails = verdict != Verdict::AC && verdict != Verdict::SKIPPED;
      if (verdict == Verdict::TLE ||
          (fails && (is_taken || rival.fits_elsewhere || (shows_work && rival.home)))) {
        return std::nullopt;
      }
    }
    const bool are_both_placed = is_taken || (rival.fits_elsewhere && shows_work);
    if (selected != nullptr && are_both_placed && !may_be_swapped(rival, *selected)) {
      return std::nullopt;
    }
    return judge_.try_on_all_cases(*sources, answer_.problem);
  }

  bool does_better(const Rival& rival, const Result& tried) const {
    if (share_of(tried) <= share_of(answer_.result) + kSameScore) return false;
    if (!has_points_for_running(tried, judge_.problem(answer_.problem))) return false;
    if (belongs_elsewhere(rival)) return has_full_marks(tried);
    if (!rival.is_foreign && selection_of(answer_.match) != nullptr) return true;
    // A wrong program for another problem passes a case now and then by luck.
    const Result* const home = result_at_home(rival);
    return evidence_in(tried, judge_.problem(answer_.problem)).is_beyond_luck &&
           (home == nullptr || share_of(tried) >= share_of(*home));
  }

  const JudgedAnswer& answer_;
  const Inventory& files_;
  std::span<const Result> results_;
  AssignmentJudge& judge_;
};

}  // namespace

bool has_full_marks(const Result& result) {
  return result.verdict == Verdict::AC || share_of(result) >= 1 - kSameScore;
}

bool has_points_for_running(const Result& result, const Problem& problem) {
  if (share_of(result) == 0) return false;
  if (std::ranges::none_of(problem.groups, &Group::reads_source) ||
      std::ranges::all_of(problem.groups, &Group::reads_source)) {
    return true;
  }
  for (std::size_t i = 0; i < std::min(result.groups.size(), problem.groups.size()); ++i) {
    if (!problem.groups[i].reads_source() && result.groups[i].grade.score() > 0) return true;
  }
  return false;
}

std::vector<std::string> doubts_about(const JudgedAnswer& answer, std::span<const Result> results,
                                      AssignmentJudge& judge) {
  const Selection* const selected = selection_of(answer.match);
  if (selected == nullptr && !std::holds_alternative<Absent>(answer.match)) return {};
  if (!answer.result.grade.raw_score() || has_full_marks(answer.result)) return {};
  const Alternatives& alternatives = answer.matching.alternatives[answer.problem];
  const bool has_points = has_points_for_running(answer.result, judge.problem(answer.problem));
  if (alternatives.past_limit > 0) {
    return {fmt::format("There are more than {} other programs, too many to try", kMostTried)};
  }
  if (selected != nullptr && selected->may_be_for_another && has_points &&
      evidence_in(answer.result, judge.problem(answer.problem)).answers < 2) {
    return {fmt::format("'{}' may be meant for another problem, and may have its points by luck",
                        excerpt(selected->file, 120))};
  }
  if (selected != nullptr && selected->may_be_misread && !has_points) {
    return {fmt::format("'{}' scores nothing, and may not be the program that the student meant",
                        excerpt(selected->file, 120))};
  }
  if (const auto module = module_not_found(answer.result, *answer.matching.inventory)) {
    return {fmt::format("Python does not find '{}' among their files, though their editor may have",
                        excerpt(*module, 120))};
  }
  // The less the program shows, the more likely it is that the answer is in another kind of file.
  Untried::Kind least = Untried::Kind::code;
  if (selected != nullptr && !has_points) {
    least = selected->reads_input ? Untried::Kind::document : Untried::Kind::binary;
  }
  for (const Untried& one : alternatives.untried) {
    if (one.kind < least) continue;
    return {fmt::format("'{}' may hold the real answer, but it {}", excerpt(one.name, 120),
                        one.reason)};
  }
  std::vector<std::string> doubts;
  RivalCheck check(answer, results, judge);
  for (const Rival& rival : alternatives.rivals) {
    if (auto doubt = check.doubt_from(rival)) doubts.push_back(std::move(*doubt));
  }
  if (selected == nullptr) return doubts;
  for (const std::vector<StandIn>& swaps : ways_to_swap(alternatives.stand_ins)) {
    if (auto doubt = check.doubt_from(swaps, selected->sources)) {
      doubts.push_back(std::move(*doubt));
    }
  }
  return doubts;
}

}  // namespace gauntlet::grading

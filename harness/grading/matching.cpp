#include "grading/matching.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "grading/candidates.hpp"
#include "grading/file_uses.hpp"
#include "support/error.hpp"
#include "support/printable.hpp"

namespace gauntlet::grading {
namespace {

// A program that a target has settled on, before it is read.
struct Pick {
  std::size_t file = 0;
  bool is_guess = false;
  std::string reason;
};

// What is known about one target.
struct Question {
  bool has_choice = false;
  FileIndexes likely;  // by the teacher's choice, by name, or as the only program
  FileIndexes others;  // the rest, as far as the limit allows
  std::size_t past_limit = 0;
  FileIndexes passing;  // of those that were tried for it
  std::optional<Pick> pick;
  std::optional<Match> match;
};

// Names say which program is likely for a target. If that one fails the samples, or there is none,
// the others are tried. Each target is decided by itself, so their order does not matter. Where the
// evidence fits several programs, the match is Doubtful and the teacher decides.
class Matcher {
 public:
  Matcher(const Inventory& files, const MatchRules& rules)
      : files_(files), rules_(rules), questions_(rules.targets.size()) {}

  Matching run(const Work& work, const std::vector<Choice>& choices) {
    const std::size_t count = questions_.size();
    for (std::size_t target = 0; target < count; ++target) find_likely(target, choices);
    for (std::size_t target = 0; target < count; ++target) find_others(target);
    for (std::size_t target = 0; target < count; ++target) decide(target);
    for (std::size_t target = 0; target < count; ++target) take_pick(target);
    Matching matching;
    for (std::size_t target = 0; target < count; ++target) {
      matching.alternatives.push_back(alternatives_of(target));
      std::optional<Match>& match = questions_[target].match;
      matching.matches.push_back(match ? std::move(*match)
                                       : explain_absence(target, matching.alternatives.back()));
    }
    list_files(work, matching);
    return matching;
  }

 private:
  // The outcome of one program on one target's samples.
  struct Trial {
    bool passes = false;
    std::string fault;  // of the machine
  };

  bool is_plain(std::size_t file) const { return files_[file].standing == Standing::plain; }
  bool claims(std::size_t file, std::size_t target) const {
    return files_[file].claims[target] != Naming::none || has(questions_[target].likely, file);
  }
  std::string names(const FileIndexes& some) const { return listed(files_, some); }

  // The first target other than this one for which the test holds.
  template <typename Test>
  std::optional<std::size_t> another(std::size_t target, const Test& test) const {
    for (std::size_t other = 0; other < questions_.size(); ++other) {
      if (other != target && test(other)) return other;
    }
    return std::nullopt;
  }

  void find_likely(std::size_t target, const std::vector<Choice>& choices) {
    Question& question = questions_[target];
    const auto choice = std::ranges::find(choices, rules_.targets[target].name,
                                          [](const Choice& one) { return one.problem.name; });
    question.has_choice = choice != choices.end();
    if (question.has_choice) {
      question.likely = files_called(files_, choice->file);
      if (question.likely.size() == 1) {
        question.pick = Pick{question.likely.front(), false, "chosen by the teacher"};
      } else {
        question.match =
            Doubtful{fmt::format("the teacher chose '{}', and there are {} of that name",
                                 choice->file, plural(question.likely.size(), "file"))};
      }
      return;
    }
    question.likely = best_named(files_, rules_, target, TestDrivers::left_out);
    if (!question.likely.empty() || questions_.size() > 1) return;
    if (FileIndexes only = nameless_programs(files_); only.size() == 1) question.likely = only;
  }

  void find_others(std::size_t target) {
    Question& question = questions_[target];
    if (question.has_choice) return;
    FileIndexes& others = question.others = question.likely;
    std::ranges::copy_if(files_.programs(), std::back_inserter(others),
                         [&](std::size_t file) { return !has(question.likely, file); });
    others = distinct(files_, others);
    std::erase_if(others, [&](std::size_t file) { return has(question.likely, file); });
    const auto counts = [&](std::size_t file) {
      return !another(target,
                      [&](std::size_t one) { return questions_[one].likely == FileIndexes{file}; });
    };
    const auto shed_unless = [&](const auto& stays) {
      if (std::cmp_less_equal(std::ranges::count_if(others, counts), kMostTried)) return;
      question.past_limit +=
          std::erase_if(others, [&](std::size_t file) { return counts(file) && !stays(file); });
    };
    shed_unless([&](std::size_t file) { return is_plain(file); });
    shed_unless([&](std::size_t file) { return claims(file, target); });
    shed_unless([](std::size_t /*file*/) { return false; });
  }

  const Trial& trial(std::size_t file, std::size_t target) {
    const auto [known, is_new] = trials_.try_emplace({file, target});
    try {
      if (is_new && rules_.targets[target].has_samples) {
        const auto sources = files_.sources_of(file, target);
        known->second.passes = sources && rules_.passes_samples(*sources, target);
      }
    } catch (const MachineError& error) {
      known->second.fault =
          fmt::format("cannot try {} on the samples: {}", names({file}), error.what());
    }
    return known->second;
  }

  // Whether both its name and the samples, or else the teacher, give it to another target.
  bool fits_elsewhere(std::size_t file, std::size_t target) {
    const auto fits = [&](std::size_t other) {
      if (questions_[other].has_choice && has(questions_[other].likely, file)) return true;
      return claims(file, other) && trial(file, other).passes;
    };
    return another(target, fits).has_value();
  }

  // Whether the samples may give the program to this target.
  bool is_free_for(std::size_t file, std::size_t target) {
    const FileIndexes& likely = questions_[target].likely;
    const bool is_by_product = files_[file].standing == Standing::witness ||
                               (files_.graph_of(file).is_ready_made(file) && is_plain(file) &&
                                std::ranges::max(files_[file].claims) != Naming::none);
    if (is_by_product) return false;
    if (likely.size() == 1 && has(files_.graph_of(likely[0]).needed_by(likely), file)) return false;
    const auto cannot_tell = [&](std::size_t other) {
      return has(questions_[other].likely, file) &&
             (!rules_.targets[other].has_samples || !trial(file, other).fault.empty());
    };
    return !another(target, cannot_tell) && !fits_elsewhere(file, target);
  }

  FileIndexes passing_among(FileIndexes some, std::size_t target) {
    std::set<std::size_t> seen;
    std::erase_if(some, [&](std::size_t file) {
      const Trial& tried = trial(file, target);
      // A program that the names point to must not lose because the machine could not try it.
      if (!tried.fault.empty() && is_plain(file) && claims(file, target)) {
        questions_[target].match = Failed{tried.fault};
      }
      return !tried.passes || !seen.insert(files_[file].original).second;
    });
    return some;
  }

  void decide(std::size_t target) {
    Question& question = questions_[target];
    if (question.has_choice) return;
    const FileIndexes& likely = question.likely;
    if (likely.size() == 1) {
      const bool is_named = files_[likely[0]].claims[target] != Naming::none;
      question.pick =
          Pick{likely[0], false, is_named ? "by its name" : "the only program submitted"};
      if (question.others.empty()) return;
    }
    if (likely.size() <= kMostTried) question.passing = passing_among(likely, target);
    if (likely.size() == 1 && !question.passing.empty()) return;
    // Without a likely program, one that is plainly there goes before one in litter.
    for (const bool plain : {true, false}) {
      if (!question.passing.empty() || !rules_.targets[target].has_samples) break;
      FileIndexes tier = question.others;
      std::erase_if(tier, [&](std::size_t file) {
        return (likely.size() != 1 && is_plain(file) != plain) || !is_free_for(file, target);
      });
      question.passing = passing_among(tier, target);
    }
    if (question.match) return;
    if (question.passing.size() == 1) {
      question.pick = Pick{question.passing[0], true, why_it_passes(target)};
    } else if (!question.passing.empty()) {
      pick_whole_or_doubt(target, question.passing, "more than one file passes its samples: ");
    } else if (likely.size() > 1) {
      pick_whole_or_doubt(target, likely, "more than one file is named for it: ");
    } else if (likely.empty()) {
      pick_without_evidence(target);
    }
  }

  std::string why_it_passes(std::size_t target) const {
    const Question& question = questions_[target];
    const std::size_t file = question.passing[0];
    if (question.likely.empty()) {
      return names({file}) + (claims(file, target)
                                  ? " is the only file that passes its samples"
                                  : " is not named for it, but passes its samples");
    }
    FileIndexes compared = question.likely;
    if (!has(compared, file)) compared.push_back(file);
    return fmt::format("of {}, only {} passes the samples", names(compared), names({file}));
  }

  // Several files are no doubt if all but one are parts or tests of that one.
  std::optional<Pick> whole_program_of(const FileIndexes& some) const {
    if (some.empty() || !std::ranges::all_of(some, [&](std::size_t i) { return is_plain(i); })) {
      return std::nullopt;
    }
    const FileIndexes whole = files_.graph_of(some[0]).whole_programs(some);
    if (whole.size() != 1) return std::nullopt;
    return Pick{whole[0], true,
                fmt::format("of {}, only {} is a whole program", names(some), names(whole))};
  }

  void pick_whole_or_doubt(std::size_t target, const FileIndexes& some, const std::string& doubt) {
    Question& question = questions_[target];
    question.pick = whole_program_of(some);
    if (question.pick) return;
    const bool are_named = has(question.likely, some[0]);
    question.match =
        Doubtful{(are_named ? "more than one file is named for it: " : doubt) + names(some)};
  }

  // No plain program is named for the target, and nothing passes its samples.
  void pick_without_evidence(std::size_t target) {
    Question& question = questions_[target];
    if (questions_.size() == 1) question.pick = whole_program_of(nameless_programs(files_));
    if (question.pick || !nameless_programs(files_).empty()) return;
    FileIndexes named = question.others;
    std::erase_if(named, [&](std::size_t file) {
      return files_[file].standing == Standing::witness || is_plain(file) ||
             (questions_.size() > 1 && !claims(file, target));
    });
    source::keep_if_any(named,
                        [&](std::size_t i) { return files_[i].standing != Standing::litter; });
    if (named.size() == 1) {
      question.pick = Pick{named[0], true, names(named) + " is the only program for it"};
    } else if (named.empty()) {
      named = best_named(files_, rules_, target, TestDrivers::included);
      if (named.size() == 1) question.pick = Pick{named[0], false, "by its name"};
    }
  }

  void take_pick(std::size_t target) {
    Question& question = questions_[target];
    if (!question.pick || question.match) return;
    const std::size_t file = question.pick->file;
    const bool is_named = claims(file, target);
    const bool passes_elsewhere = another(target, [&](std::size_t one) {
                                    return has(questions_[one].passing, file);
                                  }).has_value();
    if (!is_named && passes_elsewhere) {
      question.match = Doubtful{names({file}) +
                                " is not named for it, and passes the samples of several problems"};
      return;
    }
    try {
      source::Plan plan = files_.plan_of(file, target);
      const source::Programs& graph = files_.graph_of(file);
      auto sources = graph.read(plan);
      if (!sources) {
        question.match = Doubtful{names({file}) + " is larger than 64 MiB"};
        return;
      }
      Selection selection{std::move(*sources), files_[file].name, question.pick->reason};
      if (!question.has_choice) add_weaknesses(target, plan, passes_elsewhere, selection);
      question.match = question.pick->is_guess ? Match(Guessed{std::move(selection)})
                                               : Match(Chosen{std::move(selection)});
      for (const std::size_t part : plan.code) taken_.insert(files_[part].original);
      plans_[target] = std::move(plan);
    } catch (const MachineError& error) {
      question.match = Failed{error.what()};
    }
  }

  void add_weaknesses(std::size_t target, const source::Plan& plan, bool passes_elsewhere,
                      Selection& selection) const {
    const std::size_t file = plan.code.front();
    const Entry& entry = files_[file];
    const bool passes = has(questions_[target].passing, file);
    const Naming claim = entry.claims[target];
    selection.reads_input = std::ranges::any_of(plan.code, [&](std::size_t part) {
      return files_.graph_of(file)[part].outline.reads_input;
    });
    selection.may_be_misread =
        !passes && (entry.original != file || entry.standing == Standing::litter);
    selection.may_be_stray =
        claim == Naming::none || (claim < Naming::pattern && !selection.reads_input);
    selection.may_be_for_another =
        questions_.size() > 1 && (!claims(file, target) || (passes_elsewhere && !passes));
  }

  // Whether the file is the program that is graded for the target, or a copy of it.
  bool is_graded_for(std::size_t file, std::size_t target) const {
    const auto plan = plans_.find(target);
    if (plan == plans_.end()) return false;
    const std::size_t graded = plan->second.code.front();
    return graded == file || files_.identity_of(graded) == files_.identity_of(file);
  }

  // Whether no problem has taken the program, or a copy of it.
  bool is_spare(std::size_t file) const {
    return !taken_.contains(files_[file].original) &&
           std::ranges::none_of(plans_,
                                [&](const auto& plan) { return is_graded_for(file, plan.first); });
  }

  Alternatives alternatives_of(std::size_t target) {
    const Question& question = questions_[target];
    Alternatives found{.past_limit = question.past_limit};
    if (question.has_choice) return found;
    const Selection* const selected = question.match ? selection_of(*question.match) : nullptr;
    if (selected != nullptr) {
      found.stand_ins = stand_ins_for(files_, plans_.at(target), selected->sources, taken_);
    }
    if (found.stand_ins.size() > kMostTried) found.past_limit += found.stand_ins.size();
    for (const FileIndexes* some : {&question.likely, &question.others}) {
      for (const std::size_t file : *some) {
        if (is_graded_for(file, target)) continue;
        Rival rival{.file = file, .home = another(target, [&](std::size_t other) {
                                    return is_graded_for(file, other);
                                  })};
        const auto is_claimed = [&](std::size_t other) { return claims(file, other); };
        rival.is_foreign = rival.home || (!claims(file, target) && another(target, is_claimed));
        rival.fits_elsewhere = rival.home && (has(questions_[*rival.home].passing, file) ||
                                              questions_[*rival.home].has_choice);
        found.rivals.push_back(rival);
      }
    }
    std::ranges::copy_if(files_.untried(), std::back_inserter(found.untried), [&](const auto& one) {
      const auto uses_it = [&](const auto& plan) {
        return one.entry && one.kind != Untried::Kind::code && has(plan.second.others, *one.entry);
      };
      return (one.claims[target] != Naming::none ||
              std::ranges::max(one.claims) <= Naming::folder) &&
             std::ranges::none_of(plans_, uses_it);
    });
    return found;
  }

  // The spare programs that may be meant for a target which has none.
  FileIndexes leftovers_for(std::size_t target) const {
    const bool has_plain = !files_.programs().empty() && is_plain(files_.programs().front());
    const FileIndexes nameless = nameless_programs(files_);
    FileIndexes left = files_.programs();
    std::erase_if(left, [&](std::size_t file) {
      const Entry& entry = files_[file];
      const bool is_open = entry.standing == Standing::disguised || !has_plain;
      const bool may_fit = is_plain(file)
                               ? has(nameless, file)
                               : is_open && std::ranges::max(entry.claims) <= Naming::folder;
      const bool is_named = claims(file, target) && entry.standing != Standing::witness;
      return !(may_fit || is_named) || !is_spare(file);
    });
    return distinct(files_, left);
  }

  // A target without a program is in doubt if any file may be meant for it.
  Match explain_absence(std::size_t target, const Alternatives& alternatives) const {
    if (const FileIndexes left = leftovers_for(target); !left.empty()) {
      std::string outcome = "these fail its samples";
      for (const std::size_t file : left) {
        const auto tried = trials_.find({file, target});
        if (tried == trials_.end() || !rules_.targets[target].has_samples) {
          outcome =
              alternatives.past_limit > 0 ? "there are too many to try" : "these may be for it";
        } else if (!tried->second.fault.empty() && is_plain(file)) {
          return Failed{tried->second.fault};
        }
      }
      return Doubtful{
          fmt::format("no file is plainly named for it, and {}: {}", outcome, names(left))};
    }
    std::optional<Doubtful> faint;
    for (const Untried& one : alternatives.untried) {
      const std::string file = fmt::format("'{}' {}", excerpt(one.name, 120), one.reason);
      if (one.kind == Untried::Kind::code) return Doubtful{"no file for it could be read: " + file};
      const bool is_named = one.claims[target] > Naming::folder;
      if (!faint &&
          (is_named || one.kind == Untried::Kind::document || files_.programs().empty())) {
        faint = Doubtful{"no program was found for it: " + file, false};
      }
    }
    return faint ? Match(*faint) : Absent{"no program was submitted for it"};
  }

  // A choice shows that the teacher has seen the other files for that problem.
  bool was_seen_by_teacher(std::size_t file) const {
    for (std::size_t target = 0; target < questions_.size(); ++target) {
      if (questions_[target].has_choice && claims(file, target)) return true;
    }
    return std::ranges::all_of(questions_, &Question::has_choice);
  }

  void list_files(const Work& work, Matching& matching) const {
    std::set<std::size_t> failed;
    for (const auto& [key, tried] : trials_) {
      if (rules_.targets[key.second].has_samples && tried.fault.empty()) failed.insert(key.first);
    }
    for (const auto& [key, tried] : trials_) {
      if (tried.passes) failed.erase(key.first);
    }
    matching.files = uses_of_files(work, files_, rules_.targets, plans_, failed);

    FileIndexes spare = files_.programs();
    std::erase_if(spare, [&](std::size_t file) {
      const bool is_by_product = files_.graph_of(file).is_ready_made(file) &&
                                 std::ranges::max(files_[file].claims) != Naming::none;
      return files_[file].standing > Standing::disguised || is_by_product || !is_spare(file) ||
             was_seen_by_teacher(file);
    });
    std::set<std::size_t> unused;
    for (const std::size_t file : distinct(files_, spare)) unused.insert(files_[file].original);
    for (const std::size_t file : unused) matching.unused_programs.push_back(files_[file].name);
    for (std::size_t file = 0; file < work.files.size(); ++file) {
      const auto uses_it = [&](const auto& plan) { return has(plan.second.others, file); };
      if (!taken_.contains(file) && !unused.contains(file) &&
          std::ranges::none_of(plans_, uses_it)) {
        matching.other_files.push_back(files_[file].name);
      }
    }
  }

  const Inventory& files_;
  const MatchRules& rules_;
  std::vector<Question> questions_;                              // one for each target
  std::map<std::pair<std::size_t, std::size_t>, Trial> trials_;  // by file and target
  std::map<std::size_t, source::Plan> plans_;  // of the targets that got a program
  std::set<std::size_t> taken_;                // the code of those programs
};

}  // namespace

const Selection* selection_of(const Match& match) {
  if (const auto* const chosen = std::get_if<Chosen>(&match)) return chosen;
  return std::get_if<Guessed>(&match);
}

const std::string& reason_of(const Match& match) {
  return std::visit([](const auto& kind) -> const std::string& { return kind.reason; }, match);
}

Matching match_files(const Work& work, const MatchRules& rules,
                     const std::vector<Choice>& choices) {
  auto inventory = std::make_unique<const Inventory>(work, rules);
  Matching matching = Matcher(*inventory, rules).run(work, choices);
  matching.inventory = std::move(inventory);
  return matching;
}

}  // namespace gauntlet::grading

#include "grading/choosing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <set>

#include "grading/candidates.hpp"
#include "support/error.hpp"

namespace gauntlet::grading {
namespace {

// Names say which program is likely for a target. If that one fails the samples, or there is none,
// the others are tried. Each target is decided by itself, so their order does not matter. Where the
// evidence fits several programs, the match is Doubtful and the teacher decides.
class Chooser {
 public:
  Chooser(const Inventory& files, const MatchRules& rules) : files_(files), rules_(rules) {}

  Findings run(const std::vector<Choice>& choices) && {
    const std::size_t count = rules_.targets.size();
    found_.questions.resize(count);
    for (std::size_t target = 0; target < count; ++target) find_likely(target, choices);
    for (std::size_t target = 0; target < count; ++target) find_others(target);
    for (std::size_t target = 0; target < count; ++target) decide(target);
    return std::move(found_);
  }

 private:
  void find_likely(std::size_t target, const std::vector<Choice>& choices) {
    Question& question = found_.questions[target];
    if (rules_.targets[target].is_project) {
      question.has_choice = true;
      return;
    }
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
    if (!question.likely.empty() || found_.questions.size() > 1) return;
    if (FileIndexes only = nameless_programs(files_); only.size() == 1) question.likely = only;
  }

  void find_others(std::size_t target) {
    Question& question = found_.questions[target];
    if (question.has_choice) return;
    FileIndexes& others = question.others = question.likely;
    std::ranges::copy_if(files_.programs(), std::back_inserter(others),
                         [&](std::size_t file) { return !has(question.likely, file); });
    others = distinct(files_, others);
    std::erase_if(others, [&](std::size_t file) { return has(question.likely, file); });
    const auto counts = [&](std::size_t file) {
      return !found_.another(target, [&](std::size_t one) {
        return found_.questions[one].likely == FileIndexes{file};
      });
    };
    const auto shed_unless = [&](const auto& stays) {
      if (std::cmp_less_equal(std::ranges::count_if(others, counts), kMostTried)) return;
      question.past_limit +=
          std::erase_if(others, [&](std::size_t file) { return counts(file) && !stays(file); });
    };
    shed_unless([&](std::size_t file) { return files_.is_plain(file); });
    shed_unless([&](std::size_t file) { return found_.claims(files_, file, target); });
    shed_unless([](std::size_t /*file*/) { return false; });
  }

  const SampleTrial& trial(std::size_t file, std::size_t target) {
    const auto [known, is_new] = found_.trials.try_emplace({file, target});
    try {
      if (is_new && rules_.targets[target].has_samples) {
        const auto sources = files_.sources_of(file, target);
        known->second.passes = sources && rules_.passes_samples(*sources, target);
      }
    } catch (const MachineError& error) {
      known->second.fault =
          fmt::format("cannot try {} on the samples: {}", listed(files_, {file}), error.what());
    }
    return known->second;
  }

  // Whether both its name and the samples, or else the teacher, give it to another target.
  bool fits_elsewhere(std::size_t file, std::size_t target) {
    const auto fits = [&](std::size_t other) {
      if (found_.questions[other].has_choice && has(found_.questions[other].likely, file)) {
        return true;
      }
      return found_.claims(files_, file, other) && trial(file, other).passes;
    };
    return found_.another(target, fits).has_value();
  }

  // Whether the samples may give the program to this target.
  bool is_free_for(std::size_t file, std::size_t target) {
    const FileIndexes& likely = found_.questions[target].likely;
    const bool is_by_product =
        files_[file].standing == Standing::witness ||
        (files_.graph_of(file).is_ready_made(file) && files_.is_plain(file) &&
         std::ranges::max(files_[file].claims) != Naming::none);
    if (is_by_product) return false;
    if (likely.size() == 1 && has(files_.graph_of(likely[0]).needed_by(likely), file)) return false;
    const auto cannot_tell = [&](std::size_t other) {
      return has(found_.questions[other].likely, file) &&
             (!rules_.targets[other].has_samples || !trial(file, other).fault.empty());
    };
    return !found_.another(target, cannot_tell) && !fits_elsewhere(file, target);
  }

  FileIndexes passing_among(FileIndexes some, std::size_t target) {
    std::set<std::size_t> seen;
    std::erase_if(some, [&](std::size_t file) {
      const SampleTrial& tried = trial(file, target);
      // A program that the names point to must not lose because the machine could not try it.
      if (!tried.fault.empty() && files_.is_plain(file) && found_.claims(files_, file, target)) {
        found_.questions[target].match = Failed{tried.fault};
      }
      return !tried.passes || !seen.insert(files_[file].original).second;
    });
    return some;
  }

  void decide(std::size_t target) {
    Question& question = found_.questions[target];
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
        return (likely.size() != 1 && files_.is_plain(file) != plain) || !is_free_for(file, target);
      });
      question.passing = passing_among(tier, target);
    }
    if (question.match) return;
    if (question.passing.size() == 1) {
      question.pick = Pick{question.passing[0], true, why_it_passes(target)};
    } else if (!question.passing.empty()) {
      pick_whole_or_doubt(target, question.passing);
    } else if (likely.size() > 1) {
      pick_whole_or_doubt(target, likely);
    } else if (likely.empty()) {
      pick_without_evidence(target);
    }
  }

  std::string why_it_passes(std::size_t target) const {
    const Question& question = found_.questions[target];
    const std::size_t file = question.passing[0];
    if (question.likely.empty()) {
      return listed(files_, {file}) + (found_.claims(files_, file, target)
                                           ? " is the only file that passes its samples"
                                           : " is not named for it, but passes its samples");
    }
    FileIndexes compared = question.likely;
    if (!has(compared, file)) compared.push_back(file);
    return fmt::format("of {}, only {} passes the samples", listed(files_, compared),
                       listed(files_, {file}));
  }

  // Several files are no doubt if all but one are parts or tests of that one.
  std::optional<Pick> whole_program_of(const FileIndexes& some, std::size_t target) const {
    if (some.empty() ||
        !std::ranges::all_of(some, [&](std::size_t i) { return files_.is_plain(i); })) {
      return std::nullopt;
    }
    const source::Programs& graph = files_.graph_of(some[0]);
    const source::ProvidedNeeds& provided = rules_.targets[target].provided;
    // Where the teacher's code starts the program, the student's own main function is no answer.
    FileIndexes whole = some;
    const bool is_called =
        !provided.declared.empty() &&
        source::keep_if_any(whole, [&](std::size_t i) { return graph.serves_driver(i, provided); });
    if (!is_called) whole = graph.whole_programs(some);
    if (whole.size() != 1) return std::nullopt;
    return Pick{whole[0], true,
                fmt::format("of {}, only {} {}", listed(files_, some), listed(files_, whole),
                            is_called ? "has what the problem calls" : "is a whole program")};
  }

  void pick_whole_or_doubt(std::size_t target, const FileIndexes& some) {
    Question& question = found_.questions[target];
    question.pick = whole_program_of(some, target);
    if (question.pick) return;
    const bool are_named = has(question.likely, some[0]);
    question.match = Doubtful{fmt::format("more than one file {}: {}",
                                          are_named ? "is named for it" : "passes its samples",
                                          listed(files_, some))};
  }

  // No plain program is named for the target, and nothing passes its samples.
  void pick_without_evidence(std::size_t target) {
    Question& question = found_.questions[target];
    if (found_.questions.size() == 1) {
      question.pick = whole_program_of(nameless_programs(files_), target);
    }
    if (question.pick || !nameless_programs(files_).empty()) return;
    FileIndexes named = question.others;
    std::erase_if(named, [&](std::size_t file) {
      return files_[file].standing == Standing::witness || files_.is_plain(file) ||
             (found_.questions.size() > 1 && !found_.claims(files_, file, target));
    });
    source::keep_if_any(named,
                        [&](std::size_t i) { return files_[i].standing != Standing::litter; });
    if (named.size() == 1) {
      question.pick = Pick{named[0], true, listed(files_, named) + " is the only program for it"};
    } else if (named.empty()) {
      named = best_named(files_, rules_, target, TestDrivers::included);
      if (named.size() == 1) question.pick = Pick{named[0], false, "by its name"};
    }
  }

  const Inventory& files_;
  const MatchRules& rules_;
  Findings found_;
};

}  // namespace

Findings choose_programs(const Inventory& files, const MatchRules& rules,
                         const std::vector<Choice>& choices) {
  return Chooser(files, rules).run(choices);
}

}  // namespace gauntlet::grading

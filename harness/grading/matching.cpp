#include "grading/matching.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "grading/name_claims.hpp"
#include "source/file_kinds.hpp"
#include "source/programs.hpp"
#include "support/encoding/unicode.hpp"
#include "support/error.hpp"
#include "support/printable.hpp"

namespace gauntlet::grading {
namespace {

// The most files that are tried on the samples. Each costs a compilation, and one student must not
// delay the whole class.
constexpr std::size_t kMostSampled = 12;

using source::FileIndexes;

source::Programs programs_in(const Work& work, const MatchRules& rules) {
  std::vector<source::NamedContent> files;
  for (const SubmittedFile& file : work.files) {
    files.push_back({file.name, Content::of_file(file.path)});
  }
  return source::find_programs(std::move(files), rules.languages);
}

// Gives each target a match, in steps from the surest evidence to the weakest: the teacher's
// choice, the name of a file, and the samples. Each step looks only at the targets that are still
// open. Where the evidence fits several programs, the match is Doubtful and the teacher decides.
class Matcher {
 public:
  Matcher(const Work& work, const MatchRules& rules)
      : work_(work),
        rules_(rules),
        programs_(programs_in(work, rules)),
        matches_(rules.targets.size()) {
    for (const SubmittedFile& file : work.files) {
      claims_.push_back(claims_of(file.name, rules.targets));
    }
    find_starts();
  }

  Matching run(const std::vector<Choice>& choices) {
    for (std::size_t target = 0; target < matches_.size(); ++target) {
      const auto chosen = std::ranges::find_if(choices, [&](const Choice& choice) {
        return choice.problem.name == rules_.targets[target].name;
      });
      if (chosen == choices.end()) continue;
      chosen_for_.push_back(target);
      match_by_choice(target, chosen->file);
    }
    for (const std::size_t target : open_targets()) match_by_name(target, without_test_drivers());
    match_the_rest();
    for (const std::size_t target : open_targets()) match_by_name(target, starts_);
    for (const std::size_t target : open_targets()) explain_absence(target);
    for (const auto& [target, fault] : faults_) {
      if (selection_of(*matches_[target]) == nullptr) matches_[target] = Failed{fault};
    }
    return collect();
  }

 private:
  const std::string& name_of_file(std::size_t file) const { return work_.files[file].name; }

  std::string listed(const FileIndexes& files) const {
    constexpr std::size_t kMostListed = 6;
    std::vector<std::string> names;
    for (const std::size_t file : files) {
      if (names.size() < kMostListed) names.push_back("'" + excerpt(name_of_file(file), 120) + "'");
    }
    if (files.size() > names.size()) {
      names.push_back(fmt::format("{} more", files.size() - names.size()));
    }
    return join(names, ", ");
  }

  void find_starts() {
    starts_ = programs_.starts();
    const bool has_source = std::ranges::any_of(
        starts_, [&](std::size_t file) { return !programs_.is_ready_made(file); });
    // Beside sources, an executable or a build script counts only if it is named for a problem.
    std::erase_if(starts_, [&](std::size_t file) {
      return has_source && programs_.is_ready_made(file) &&
             std::ranges::max(claims_[file]) < Naming::pattern;
    });
    for (const std::size_t start : starts_) inherit_claims(start);
  }

  // A program also claims the problems that its helpers are named for: if main.py imports rooks.py,
  // either may be the program for rooks.
  void inherit_claims(std::size_t start) {
    std::vector<Naming>& claims = claims_[start];
    if (std::ranges::max(claims) > Naming::folder) return;
    for (const std::size_t helper : programs_.needed_by({start})) {
      for (std::size_t target = 0; target < claims.size(); ++target) {
        if (claims_[helper][target] > Naming::folder) {
          claims[target] = std::max(claims[target], claims_[helper][target]);
        }
      }
    }
  }

  FileIndexes open_targets() const {
    FileIndexes open;
    for (std::size_t target = 0; target < matches_.size(); ++target) {
      if (!matches_[target]) open.push_back(target);
    }
    return open;
  }

  // Keeps only the first of the files that make the same program.
  FileIndexes distinct(FileIndexes files) const {
    std::set<std::string> seen;
    if (files.size() > 1 && files.size() <= kMostSampled * kMostSampled) {
      std::erase_if(
          files, [&](std::size_t file) { return !seen.insert(programs_.code_hash(file)).second; });
    }
    return files;
  }

  source::Plan plan_of(std::size_t file, std::size_t target) const {
    const auto compiles = [&](const source::Sources& sources) {
      return rules_.compiles(sources, target);
    };
    return programs_.choose_plan(file, {compiles, rules_.targets[target].provided_words});
  }

  bool passes(std::size_t file, std::size_t target) {
    try {
      const auto sources = programs_.read(plan_of(file, target));
      return sources && rules_.passes_samples(*sources, target);
    } catch (const MachineError& error) {
      faults_[target] =
          fmt::format("cannot try {} on the samples: {}", listed({file}), error.what());
      return false;
    }
  }

  template <typename Kind>
  void take(std::size_t target, std::size_t file, std::string reason) {
    taken_.insert(file);
    try {
      const source::Plan plan = plan_of(file, target);
      taken_.insert(plan.code.begin(), plan.code.end());
      auto sources = programs_.read(plan);
      if (!sources) return doubt(target, listed({file}) + " is larger than 64 MiB");
      // Data files are used too, but a source among them may still be another problem's program.
      used_.insert(plan.others.begin(), plan.others.end());
      graded_.insert(programs_.code_hash(file));
      matches_[target] = Kind{{std::move(*sources), name_of_file(file), std::move(reason)}};
    } catch (const MachineError& error) {
      matches_[target] = Failed{error.what()};
    }
  }

  void doubt(std::size_t target, std::string reason) {
    matches_[target] = Doubtful{std::move(reason)};
  }

  void match_by_choice(std::size_t target, const std::string& chosen) {
    const std::string wanted = normalise(replace_all(chosen, "\\", "/"));
    FileIndexes found;
    for (std::size_t file = 0; file < work_.files.size(); ++file) {
      if (name_of_file(file) == wanted) return take<Chosen>(target, file, "chosen by the teacher");
      if (fold("/" + name_of_file(file)).ends_with(fold("/" + wanted))) found.push_back(file);
    }
    if (found.size() == 1) return take<Chosen>(target, found.front(), "chosen by the teacher");
    doubt(target, fmt::format("the teacher chose '{}', and there are {} of that name", chosen,
                              plural(found.size(), "file")));
  }

  // test_sum.c must not be taken for the problem sum, but test1.c is meant for the problem test1.
  FileIndexes without_test_drivers() const {
    FileIndexes files = starts_;
    std::erase_if(files, [&](std::size_t file) {
      return programs_.is_test_driver(file) &&
             std::ranges::max(claims_of(name_of_file(file), rules_.targets)) < Naming::pattern;
    });
    return files;
  }

  void match_by_name(std::size_t target, const FileIndexes& candidates) {
    const auto strength = [&](std::size_t file) {
      const Naming claim = claims_[file][target];
      return std::pair(claim != Naming::none && !programs_.is_ready_made(file), claim);
    };
    std::pair strongest(false, Naming::none);
    FileIndexes named;
    for (const std::size_t file : candidates) {
      if (strength(file) > strongest) named.clear();
      strongest = std::max(strongest, strength(file));
      if (strength(file) == strongest && strongest.second != Naming::none) named.push_back(file);
    }
    named = distinct(named);
    if (named.empty()) return;
    if (named.size() == 1) return match_best_named(target, named.front());
    take_only_passing(target, named, passing_among(named, target));
  }

  // The name that fits best may be an untouched starter's, with the work in sum_final.c.
  void match_best_named(std::size_t target, std::size_t best) {
    const FileIndexes named = with_rivals(best, target);
    const bool in_doubt = named.size() > 1 && !passes(best, target);
    const FileIndexes passing =
        in_doubt ? passing_among({named.begin() + 1, named.end()}, target) : FileIndexes{};
    if (faults_.contains(target)) return doubt(target, faults_[target]);
    if (passing.empty()) return take<Chosen>(target, best, "by its name");
    take_only_passing(target, named, passing);
  }

  // Lists `best`, and then the other sources whose names fit no problem better than this one.
  FileIndexes with_rivals(std::size_t best, std::size_t target) const {
    FileIndexes named = {best};
    const FileIndexes helpers = programs_.needed_by({best});
    std::copy_if(starts_.begin(), starts_.end(), std::back_inserter(named), [&](std::size_t file) {
      const std::vector<Naming>& claims = claims_[file];
      return file != best && claims[target] != Naming::none &&
             claims[target] == std::ranges::max(claims) && !programs_.is_ready_made(file) &&
             !taken_.contains(file) && !has(helpers, file);
    });
    return distinct(named);
  }

  // The files that pass the samples. If there are too many to try, none is returned.
  FileIndexes passing_among(FileIndexes files, std::size_t target) {
    if (files.size() > kMostSampled) return {};
    std::erase_if(files, [&](std::size_t file) { return !passes(file, target); });
    return files;
  }

  // Several files are no doubt if all but one are parts or tests of that one.
  bool take_whole_program(std::size_t target, const FileIndexes& files) {
    const FileIndexes whole = programs_.whole_programs(files);
    if (whole.size() != 1 || faults_.contains(target)) return false;
    take<Guessed>(target, whole.front(),
                  fmt::format("of {}, only {} is a whole program", listed(files), listed(whole)));
    return true;
  }

  void take_only_passing(std::size_t target, const FileIndexes& named, const FileIndexes& passing) {
    if (passing.size() != 1) {
      if (take_whole_program(target, passing.empty() ? named : passing)) return;
      return doubt(target, "more than one file is named for it: " + listed(named));
    }
    take<Guessed>(target, passing.front(),
                  fmt::format("of {}, only {} passes the samples", listed(named), listed(passing)));
  }

  // The programs that no problem has taken, apart from copies and by-products of those that were.
  FileIndexes spare_programs() const {
    FileIndexes spare;
    std::copy_if(starts_.begin(), starts_.end(), std::back_inserter(spare), [&](std::size_t file) {
      if (taken_.contains(file)) return false;
      if (programs_.is_ready_made(file) && std::ranges::max(claims_[file]) != Naming::none) {
        return false;
      }
      return graded_.empty() || !graded_.contains(programs_.code_hash(file));
    });
    return distinct(spare);
  }

  // The spare programs that are not named for any problem.
  FileIndexes nameless_programs() const {
    FileIndexes nameless = spare_programs();
    std::erase_if(nameless, [&](std::size_t file) {
      return std::ranges::max(claims_[file]) > Naming::folder;
    });
    // A module that main.py imports is no program of its own.
    for (const std::size_t file : FileIndexes(nameless)) {
      if (!source::is_called_main(name_of_file(file))) continue;
      const FileIndexes needed = programs_.needed_by({file});
      std::erase_if(nameless,
                    [&](std::size_t other) { return other != file && has(needed, other); });
    }
    return nameless;
  }

  // Gives the nameless programs to the open targets, by trying them on the samples.
  void match_the_rest() {
    const FileIndexes open = open_targets();
    if (open.empty()) return;
    const FileIndexes nameless = nameless_programs();
    if (nameless.size() == 1 && matches_.size() == 1) {
      return take<Chosen>(0, nameless.front(), "the only program submitted");
    }
    std::map<std::size_t, FileIndexes> passing;
    std::map<std::size_t, std::size_t> problems_passed;
    for (const std::size_t file : nameless.size() > kMostSampled ? FileIndexes{} : nameless) {
      for (const std::size_t target : open) {
        if (!passes(file, target)) continue;
        passing[target].push_back(file);
        ++problems_passed[file];
      }
    }
    if (matches_.size() == 1 && passing.empty()) take_whole_program(0, nameless);
    for (const auto& [target, files] : passing) {
      if (files.size() > 1) {
        if (matches_.size() == 1 && take_whole_program(target, files)) return;
        doubt(target, "no file is named for it, and several pass its samples: " + listed(files));
      } else if (problems_passed[files.front()] > 1) {
        doubt(target,
              fmt::format("no file is named for it, and {} passes the samples of several problems",
                          listed(files)));
      } else {
        take<Guessed>(target, files.front(),
                      listed(files) + " is not named for it, but passes its samples");
      }
    }
  }

  // A target without a program is in doubt if any file may be meant for it.
  void explain_absence(std::size_t target) {
    FileIndexes named;
    for (std::size_t file = 0; file < work_.files.size(); ++file) {
      if (claims_[file][target] > Naming::folder && !taken_.contains(file)) named.push_back(file);
    }
    const FileIndexes nameless = nameless_programs();
    if (!nameless.empty()) {
      const bool tried = nameless.size() <= kMostSampled;
      doubt(target, fmt::format("no file is named for it, and {}: {}",
                                tried ? "these fail its samples" : "there are too many to try",
                                listed(nameless)));
    } else if (!named.empty()) {
      doubt(target, listed(named) + " is named for it, but is not a program in a known language");
    } else if (!work_.refused.empty()) {
      const RefusedEntry& first = work_.refused.front();
      doubt(target, fmt::format("no file for it could be read: '{}' {}", excerpt(first.name, 120),
                                first.reason));
    } else {
      matches_[target] = Absent{"no program was submitted for it"};
    }
  }

  // A choice shows that the teacher has seen the other files for that problem.
  bool was_seen_by_teacher(std::size_t file) const {
    return chosen_for_.size() == matches_.size() ||
           std::ranges::any_of(chosen_for_, [&](std::size_t target) {
             return claims_[file][target] != Naming::none;
           });
  }

  Matching collect() {
    FileIndexes spare = spare_programs();
    std::erase_if(spare, [&](std::size_t file) { return was_seen_by_teacher(file); });
    Matching matching;
    for (std::optional<Match>& match : matches_) matching.matches.push_back(std::move(*match));
    for (std::size_t file = 0; file < work_.files.size(); ++file) {
      if (taken_.contains(file) || (used_.contains(file) && !has(spare, file))) continue;
      (has(spare, file) ? matching.unused_programs : matching.other_files)
          .push_back(name_of_file(file));
    }
    return matching;
  }

  const Work& work_;
  const MatchRules& rules_;
  source::Programs programs_;
  std::vector<std::optional<Match>> matches_;  // a target is open until it has one
  std::vector<std::vector<Naming>> claims_;
  FileIndexes starts_;
  std::vector<std::size_t> chosen_for_;        // the targets that have a choice
  std::set<std::size_t> taken_;                // the code of the selected programs
  std::set<std::string> graded_;               // the hashes of that code
  std::set<std::size_t> used_;                 // the files that stay with it
  std::map<std::size_t, std::string> faults_;  // by target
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
  return Matcher(work, rules).run(choices);
}

}  // namespace gauntlet::grading

#include "grading/matching.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "grading/candidates.hpp"
#include "grading/choosing.hpp"
#include "grading/file_uses.hpp"
#include "support/error.hpp"
#include "support/printable.hpp"

namespace gauntlet::grading {
namespace {

// By their entries in the inventory. A project's commands may use what is litter elsewhere.
std::map<std::size_t, SubmittedFile> project_files(const Work& work) {
  std::map<std::size_t, SubmittedFile> files;
  for (std::size_t i = 0; i < work.files.size(); ++i) files[i] = work.files[i];
  for (std::size_t i = 0; i < work.set_aside.size(); ++i) {
    const AsideFile& aside = work.set_aside[i];
    if (aside.place == AsideFile::Place::litter) files[work.files.size() + i] = aside.file;
  }
  return files;
}

// Reads the programs that were picked, and accounts for all that was not.
class Matcher {
 public:
  Matcher(const Inventory& files, const MatchRules& rules, Findings found)
      : files_(files), rules_(rules), found_(std::move(found)) {}

  Matching run(const Work& work) {
    const std::size_t count = rules_.targets.size();
    for (std::size_t target = 0; target < count; ++target) {
      rules_.targets[target].is_project ? take_project(target, work) : take_pick(target);
    }
    Matching matching;
    for (std::size_t target = 0; target < count; ++target) {
      matching.alternatives.push_back(alternatives_of(target));
      std::optional<Match>& match = found_.questions[target].match;
      matching.matches.push_back(match ? std::move(*match)
                                       : explain_absence(target, matching.alternatives.back()));
    }
    list_files(work, matching);
    return matching;
  }

 private:
  void take_project(std::size_t target, const Work& work) {
    std::optional<Match>& match = found_.questions[target].match;
    if (work.files.empty() && work.refused.empty()) {
      match = Absent{"no file was submitted"};
      return;
    }
    const auto is_lost = [](const RefusedEntry& entry) { return entry.reason != "is a link"; };
    if (const auto lost = std::ranges::find_if(work.refused, is_lost); lost != work.refused.end()) {
      match = Doubtful{fmt::format("'{}' {}", excerpt(lost->name, 120), lost->reason)};
      return;
    }
    source::Plan plan;
    Selection selection{.file = "all files", .reason = "all files are the project"};
    std::size_t bytes = 0;
    try {
      for (const auto& [file, given] : project_files(work)) {
        bytes += fs::file_size(given.path);
        if (bytes > source::kLargestProgram) break;
        selection.sources.files[given.name] = read_file(given.path);
        plan.code.push_back(file);
      }
    } catch (const MachineError& error) {
      match = Failed{error.what()};
      return;
    }
    if (bytes > source::kLargestProgram || plan.code.empty()) {
      match = Doubtful{"the project is larger than 256 MiB, or has only links"};
      return;
    }
    match = Chosen{std::move(selection)};
    taken_.insert(plan.code.begin(), plan.code.end());
    plans_[target] = std::move(plan);
  }

  void take_pick(std::size_t target) {
    Question& question = found_.questions[target];
    if (!question.pick || question.match) return;
    const std::size_t file = question.pick->file;
    const bool is_named = found_.claims(files_, file, target);
    const bool passes_elsewhere =
        found_
            .another(target,
                     [&](std::size_t one) { return has(found_.questions[one].passing, file); })
            .has_value();
    if (!is_named && passes_elsewhere) {
      question.match = Doubtful{listed(files_, {file}) +
                                " is not named for it, and passes the samples of several problems"};
      return;
    }
    try {
      source::Plan plan = files_.plan_of(file, target);
      const source::Programs& graph = files_.graph_of(file);
      auto sources = graph.read(plan);
      if (!sources) {
        question.match = Doubtful{listed(files_, {file}) + " is larger than 64 MiB"};
        return;
      }
      Selection selection{std::move(*sources), files_[plan.code.front()].name,
                          question.pick->reason};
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
    const bool passes = has(found_.questions[target].passing, file);
    const Naming claim = entry.claims[target];
    selection.reads_input = std::ranges::any_of(plan.code, [&](std::size_t part) {
      return files_.graph_of(file)[part].outline.reads_input;
    });
    // The teacher's code does the reading for a function.
    selection.reads_input |=
        claim >= Naming::part && !rules_.targets[target].provided.drivers.empty();
    selection.may_be_misread =
        !passes && (entry.original != file || entry.standing == Standing::litter);
    selection.may_be_stray =
        claim == Naming::none || (claim < Naming::pattern && !selection.reads_input);
    selection.may_be_for_another =
        found_.questions.size() > 1 &&
        (!found_.claims(files_, file, target) || (passes_elsewhere && !passes));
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
    const Question& question = found_.questions[target];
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
        Rival rival{.file = file, .home = found_.another(target, [&](std::size_t other) {
                      return is_graded_for(file, other);
                    })};
        const auto is_claimed = [&](std::size_t other) {
          return found_.claims(files_, file, other);
        };
        rival.is_foreign = rival.home || (!found_.claims(files_, file, target) &&
                                          found_.another(target, is_claimed));
        rival.fits_elsewhere = rival.home && (has(found_.questions[*rival.home].passing, file) ||
                                              found_.questions[*rival.home].has_choice);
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
    for (Untried& one : files_.replaced_for(target)) {
      const auto is_graded = [&](std::size_t other) {
        return one.entry && is_graded_for(*one.entry, other);
      };
      if (!found_.another(target, is_graded)) found.untried.push_back(std::move(one));
    }
    return found;
  }

  // The spare programs that may be meant for a target which has none.
  FileIndexes leftovers_for(std::size_t target) const {
    const bool has_plain = !files_.programs().empty() && files_.is_plain(files_.programs().front());
    const FileIndexes nameless = nameless_programs(files_);
    FileIndexes left = files_.programs();
    std::erase_if(left, [&](std::size_t file) {
      const Entry& entry = files_[file];
      const bool is_open = entry.standing == Standing::disguised || !has_plain;
      const bool may_fit = files_.is_plain(file)
                               ? has(nameless, file)
                               : is_open && std::ranges::max(entry.claims) <= Naming::folder;
      const bool is_named =
          found_.claims(files_, file, target) && entry.standing != Standing::witness;
      return !(may_fit || is_named) || !is_spare(file);
    });
    return distinct(files_, left);
  }

  // A target without a program is in doubt if any file may be meant for it.
  Match explain_absence(std::size_t target, const Alternatives& alternatives) const {
    if (const FileIndexes left = leftovers_for(target); !left.empty()) {
      std::string outcome = "these fail its samples";
      for (const std::size_t file : left) {
        const auto tried = found_.trials.find({file, target});
        if (tried == found_.trials.end() || !rules_.targets[target].has_samples) {
          outcome =
              alternatives.past_limit > 0 ? "there are too many to try" : "these may be for it";
        } else if (!tried->second.fault.empty() && files_.is_plain(file)) {
          return Failed{tried->second.fault};
        }
      }
      return Doubtful{fmt::format("no file is plainly named for it, and {}: {}", outcome,
                                  listed(files_, left))};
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
    for (std::size_t target = 0; target < found_.questions.size(); ++target) {
      if (found_.questions[target].has_choice && found_.claims(files_, file, target)) return true;
    }
    return std::ranges::all_of(found_.questions, &Question::has_choice);
  }

  void list_files(const Work& work, Matching& matching) const {
    std::set<std::size_t> failed;
    for (const auto& [key, tried] : found_.trials) {
      if (rules_.targets[key.second].has_samples && tried.fault.empty()) failed.insert(key.first);
    }
    for (const auto& [key, tried] : found_.trials) {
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
  Findings found_;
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
  Matching matching =
      Matcher(*inventory, rules, choose_programs(*inventory, rules, choices)).run(work);
  matching.inventory = std::move(inventory);
  return matching;
}

}  // namespace gauntlet::grading

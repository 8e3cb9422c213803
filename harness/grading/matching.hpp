// Decides which of a student's files is meant for which problem.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "grading/assignment.hpp"
#include "grading/inventory.hpp"
#include "grading/stand_ins.hpp"
#include "model/class_record.hpp"

namespace gauntlet::grading {

// The most programs that are tried for one problem, besides those that are named for the others.
// Each costs a compilation, and one student must not delay the whole class.
inline constexpr std::size_t kMostTried = 20;

// The program that is graded for a problem.
struct Selection {
  source::Sources sources;  // the file, with the other files that it needs
  std::string file;
  std::string reason;
  bool reads_input = true;
  bool may_be_misread = false;      // It is litter or has no proper name, and it fails the samples.
  bool may_be_stray = false;        // Nothing shows that it is meant as an answer, as with plot.py.
  bool may_be_for_another = false;  // Its name and the samples do not agree on its problem.
};

// What matching found for one problem. Every `reason` may be shown to the student.

// The file was selected by its name, by the teacher, or because it is the only program.
struct Chosen : Selection {};
// The file was selected by the samples, so the teacher is told about it.
struct Guessed : Selection {};
// No file was selected, but one may be meant for the problem. The teacher has to decide.
struct Doubtful {
  std::string reason;
  bool concerns_code = true;  // and not only documents or pictures
};
// The student submitted nothing for the problem.
struct Absent {
  std::string reason;
};
// No file was selected, because the machine could not compile or run the candidates.
struct Failed {
  std::string reason;
};
using Match = std::variant<Chosen, Guessed, Doubtful, Absent, Failed>;

// The program of a Chosen or Guessed match, and null for the other kinds.
const Selection* selection_of(const Match& match);
const std::string& reason_of(const Match& match);

// A program that was not selected for a problem.
struct Rival {
  std::size_t file = 0;
  bool is_foreign = false;          // It is named or selected for another problem.
  bool fits_elsewhere = false;      // It also passes that problem's samples.
  std::optional<std::size_t> home;  // the problem that it is selected for
};

// All else that may be the answer to a problem. It is empty where the teacher chose the file.
struct Alternatives {
  std::vector<Rival> rivals;
  std::vector<StandIn> stand_ins;
  std::size_t past_limit = 0;  // the number of programs that are too many to try
  std::vector<Untried> untried;
};

struct Matching {
  std::unique_ptr<const Inventory> inventory;
  std::vector<Match> matches;              // one for each target
  std::vector<Alternatives> alternatives;  // the same
  std::vector<FileUse> files;
  std::vector<std::string> unused_programs;
  std::vector<std::string> other_files;
};

// The teacher's `choices` decide first, then names and patterns, and then the samples. The rules,
// and the files that `work` names, must outlive the result's inventory.
Matching match_files(const Work& work, const MatchRules& rules,
                     const std::vector<Choice>& choices = {});

}  // namespace gauntlet::grading

// Decides which of a student's files is meant for which problem.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "grading/assignment.hpp"
#include "grading/intake/work.hpp"
#include "model/class_record.hpp"
#include "source/language.hpp"
#include "source/sources.hpp"

namespace gauntlet::grading {

// A problem as matching sees it.
struct Target {
  std::string name;
  std::vector<std::string> patterns;
};

// The program that is graded for a problem.
struct Selection {
  source::Sources sources;  // the file, with the other files that it needs
  std::string file;
  std::string reason;
};

// What matching found for one problem. Every `reason` may be shown to the student.

// The file was selected by its name, by the teacher, or because it is the only program.
struct Chosen : Selection {};
// The file was selected by the samples, so the teacher is told about it.
struct Guessed : Selection {};
// No file was selected, but one may be meant for the problem. The teacher has to decide.
struct Doubtful {
  std::string reason;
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

struct Matching {
  std::vector<Match> matches;  // one for each target
  std::vector<std::string> unused_programs;
  std::vector<std::string> other_files;
};

struct MatchRules {
  std::vector<Target> targets;
  std::vector<std::string> extensions;  // of sources, in lower case: ".cpp"
  // Asked only where names do not decide. A MachineError concerns that target alone.
  std::function<bool(const source::Sources& sources, std::size_t target)> passes_samples;
  // Asked only where a program has neighbours that it might need.
  std::function<bool(const source::Sources& sources, std::size_t target)> compiles;
};

// Goes by the teacher's `choices`, then names and patterns, then samples.
Matching match_files(const Work& work, const MatchRules& rules,
                     const std::vector<Choice>& choices = {});

}  // namespace gauntlet::grading

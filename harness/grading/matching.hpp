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
#include "source/outline.hpp"
#include "source/sources.hpp"

namespace gauntlet::grading {

// A problem, with the teacher's patterns for the names of its files.
struct Target {
  std::string name;
  std::vector<std::string> patterns;
  source::Words provided_words;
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
  std::vector<source::Language> languages;
  // This is called only where names do not decide. A MachineError concerns that target alone.
  std::function<bool(const source::Sources& sources, std::size_t target)> passes_samples;
  // This is called only for a program that has several plans: see source/programs.hpp.
  std::function<bool(const source::Sources& sources, std::size_t target)> compiles;
};

// The teacher's `choices` decide first, then names and patterns, and then the samples.
Matching match_files(const Work& work, const MatchRules& rules,
                     const std::vector<Choice>& choices = {});

}  // namespace gauntlet::grading

// Decides which of a student's files is meant for which problem.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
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

struct Match {
  std::optional<source::Sources> sources;  // the file, with the headers and classes that it uses
  std::string file;
  std::string reason;         // how the file was chosen, or why none was; fit for the student
  bool guessed = false;       // by something weaker than its name, or over another file
  bool unsettled = false;     // none was chosen, but one may be meant for it
  bool judge_failed = false;  // none was chosen, because the samples could not be run
};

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

std::vector<std::string> source_extensions(const std::vector<source::Language>& languages);

// Goes by the teacher's `choices`, then names and patterns, then samples.
Matching match_files(const Work& work, const MatchRules& rules,
                     const std::vector<Choice>& choices = {});

}  // namespace gauntlet::grading

// What matching needs to know about the problems of an assignment.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "source/language.hpp"
#include "source/programs.hpp"
#include "source/sources.hpp"

namespace gauntlet::grading {

// A problem, with the teacher's patterns for the names of its files.
struct Target {
  std::string name;
  std::vector<std::string> patterns;
  source::ProvidedNeeds provided;
  bool has_samples = true;  // Without cases that students may see, only names can choose a file.
  bool is_project = false;  // It takes all of a student's files.
};

struct MatchRules {
  std::vector<Target> targets;
  std::vector<source::Language> languages;
  // This is called only where there is more than one program. It may throw a MachineError.
  std::function<bool(const source::Sources& sources, std::size_t target)> passes_samples;
  // This is called only for a program that has several plans: see source/programs.hpp.
  std::function<bool(const source::Sources& sources, std::size_t target)> compiles;
};

}  // namespace gauntlet::grading

// Chooses a program for each problem, by names first and then by the samples.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "grading/matching.hpp"
#include "support/text.hpp"

namespace gauntlet::grading {

// A program that a target has picked, before it is read.
struct Pick {
  std::size_t file = 0;
  bool is_guess = false;
  std::string reason;
};

// What is known about one target.
struct Question {
  bool has_choice = false;  // the teacher's; or it is a project, where there is nothing to choose
  FileIndexes likely;       // by the teacher's choice, by name, or as the only program
  FileIndexes others;       // the rest, as far as the limit allows
  std::size_t past_limit = 0;
  FileIndexes passing;  // of those that were tried for it
  std::optional<Pick> pick;
  std::optional<Match> match;  // This is Doubtful or Failed, and goes before a pick.
};

// The outcome of one program on one target's samples.
struct SampleTrial {
  bool passes = false;
  std::string fault;  // of the machine
};

struct Findings {
  std::vector<Question> questions;                                    // one for each target
  std::map<std::pair<std::size_t, std::size_t>, SampleTrial> trials;  // by file and target

  // Whether the file is named for the target, or is otherwise likely for it.
  bool claims(const Inventory& files, std::size_t file, std::size_t target) const {
    return files[file].claims[target] != Naming::none || has(questions[target].likely, file);
  }

  // The first target other than this one for which the test holds.
  template <typename Test>
  std::optional<std::size_t> another(std::size_t target, const Test& test) const {
    for (std::size_t other = 0; other < questions.size(); ++other) {
      if (other != target && test(other)) return other;
    }
    return std::nullopt;
  }
};

Findings choose_programs(const Inventory& files, const MatchRules& rules,
                         const std::vector<Choice>& choices);

}  // namespace gauntlet::grading

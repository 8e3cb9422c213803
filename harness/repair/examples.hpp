// The inputs on which edits are tried, and how near an output comes to their answers.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "judge/context.hpp"
#include "repair/repair.hpp"

namespace gauntlet::repair {

// A step is a statement or a round of a loop. Where those are not counted, it is a measure of time:
// try_edits.py has its own, and a run that the judge makes has this one.
inline constexpr double kJudgedStepsPerSecond = 2e7;
inline constexpr std::int64_t kLeastSteps = 30'000;

struct Example {
  Case test;
  std::size_t group = SIZE_MAX;    // of a case; a fresh input has none
  std::optional<Verdict> verdict;  // of the student's program, where that is known
  bool is_hidden = false;
  bool is_spare = false;  // it is taken to pass until a program has passed all others
  bool is_small = false;  // only then are the next two set
  std::string input;
  std::string answer;
  std::int64_t most_steps = kLeastSteps;

  bool is_case() const { return group != SIZE_MAX; }
  bool failed() const { return verdict && verdict != Verdict::AC && verdict != Verdict::SKIPPED; }
};

// The counterexample comes first, then the cases from the smallest up, then the fresh inputs. The
// checks that only read the source or look for leaks are left out.
std::vector<Example> examples_of(const Task& task);

// What the program is given and what it must answer, in one text. A hidden unit test adds its code.
std::string all_text_of(const Example& example, const Problem& problem,
                        compile::TeacherFiles& teacher);

// How a run ended. The servers send these numbers.
enum class Ending : std::uint8_t { finished, crashed, unknown_name, stopped };

struct Outcome {
  Ending ending = Ending::stopped;
  std::string output;
  std::int64_t steps = 0;
  std::vector<int> lines;      // those that it reached, if that was asked for and can be known
  std::optional<bool> passed;  // if the judge itself made the run
};

// Gives an outcome a mark: 1 if it passes, and otherwise the more the nearer it comes.
class Marker {
 public:
  Marker(compile::Resources& resources, const Problem& problem)
      : context_(judge::context_for(resources, problem.defaults.check)) {}

  double mark(const Example& example, const Outcome& outcome);
  // Marks are remembered by the example's address, so call this when examples are replaced.
  void forget() { marks_.clear(); }

 private:
  bool accepts(const Example& example, const std::string& output) const;

  judge::Context context_;
  std::map<std::pair<const Example*, std::string>, double> marks_;  // by the hash of the output
};

}  // namespace gauntlet::repair

// Tells a student why a submission failed: a small input that breaks it, and the likely mistake.
#pragma once

#include <mutex>

#include "explain/diagnose.hpp"
#include "explain/guessed_inputs.hpp"

namespace gauntlet::explain {

struct Explanation {
  std::string diagnosis;
  std::optional<Counterexample> counterexample;
  std::string note;
};

void fields(auto& visit, Explanation& explanation) {
  visit("diagnosis", explanation.diagnosis);
  visit("counterexample", explanation.counterexample);
  visit("note", explanation.note);
}

// Make one for a problem and share it between students and threads: they then share its inputs,
// its answers and the outputs of its known wrong solutions. `suite` must outlive it.
class Explainer {
 public:
  // Compiles nothing yet.
  Explainer(compile::Resources& resources, const Suite& suite);

  // Sets the `counterexample` and `diagnosis` of a WA, TLE, MLE, OLE or RTE, where it finds them,
  // and leaves other results alone. `sources` are those that were judged. It never changes the
  // grade, never shows a hidden case, and turns any fault into a line of `notes`. What it finds is
  // stored, so that unless `rerun` is set a second call runs nothing and says the same.
  void explain(const source::Sources& sources, Result& result, bool rerun = false);

  // The inputs to search among. They are those of the whole problem, also where only some cases
  // were chosen. The first call may have to work a description out.
  const Searchable& searchable();

 private:
  const Problem& whole_problem();
  Explanation diagnose_failed_cases(const Suspect& suspect, const Result& result);
  Explanation investigate(const Suspect& suspect, const Result& result);

  compile::Resources& resources_;
  const Suite& suite_;
  std::once_flag whole_built_;
  Suite whole_;  // where `suite_` is a selection
  std::once_flag searchable_made_;
  Searchable searchable_;
  std::unique_ptr<Diagnoser> diagnoser_;
  Memo basis_;
};

}  // namespace gauntlet::explain

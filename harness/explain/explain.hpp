// Tells a student why a submission failed: a small input that breaks it, and the likely mistake.
#pragma once

#include <memory>

#include "compile/resources.hpp"
#include "judge/cases/suite.hpp"
#include "model/result.hpp"
#include "source/sources.hpp"

namespace gauntlet::explain {

// Make one for a problem and share it between students and threads: they then share its inputs,
// its answers and the outputs of its known wrong solutions. `suite` must outlive it.
class Explainer {
 public:
  // Compiles nothing yet.
  Explainer(compile::Resources& resources, const Suite& suite);
  ~Explainer();

  // Sets the `counterexample` and `diagnosis` of a WA, TLE, MLE, OLE or RTE, where it finds them,
  // and leaves other results alone. `sources` are those that were judged. It never changes the
  // grade, never shows a hidden case, and turns any fault into a line of `notes`. What it finds is
  // stored, so that unless `rerun` is set a second call runs nothing and says the same.
  void explain(const source::Sources& sources, Result& result, bool rerun = false);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gauntlet::explain

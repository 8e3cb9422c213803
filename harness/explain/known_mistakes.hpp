// Recognises a mistake by its outputs.
#pragma once

#include <atomic>
#include <deque>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "explain/likeness.hpp"
#include "explain/memo.hpp"
#include "explain/trials.hpp"

namespace gauntlet::explain {

struct Recognition {
  std::string certain;  // These two are sentences for the student, or empty.
  std::string likely;
  std::vector<std::string> possible;  // the mistakes that pruning could be hiding
};

// What a known solution did on one input.
struct KnownRun {
  std::string exact;  // equal for two runs that both pass, print the same lines, or end alike
  Behaviour loose;
};

void fields(auto& visit, KnownRun& run) {
  visit("exact", run.exact);
  visit("loose", run.loose);
}

// Safe to share between threads. Each known solution runs on an input only once.
class KnownMistakes {
 public:
  explicit KnownMistakes(Trials& trials);

  // Names the `mistake` of the solution that does what the submission did on each of these inputs.
  // It names none if several do, or if so little went wrong that it could be chance.
  Recognition recognise(const std::vector<Trial>& evidence);

 private:
  struct Known {
    SampleSolution solution;
    std::mutex building;
    std::optional<compile::Build> build;
  };

  const std::optional<compile::Program>& program_of(Known& known);
  KnownRun run_of(const compile::Program& program, const Trial& like);
  std::string mistake_with_same_output(const std::vector<Trial>& evidence);
  std::vector<KnownBehaviours> related_solutions(const std::vector<Trial>& evidence,
                                                 const Behaviours& answers, const Behaviours& own);

  Trials& trials_;
  std::deque<Known> known_;
  Memo behaviours_;
  // Their runs serve all students. But they may be slow, and a counterexample is new each time.
  std::atomic<double> seconds_for_runs_ = 10;
};

}  // namespace gauntlet::explain

// Names the mistake behind a failure, where the evidence is clear.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "explain/known_mistakes.hpp"
#include "explain/search.hpp"

namespace gauntlet::explain {

inline constexpr const char* kVariationDiagnosis =
    "The program behaves differently from run to run on the same input. Look for a variable that "
    "is read before it is set, an index outside an array, or the use of random numbers or the "
    "clock.";

struct Suspect {
  const source::Sources& sources;
  const std::string& language;
  const compile::Program& program;
};

// Safe to share between threads.
class Diagnoser {
 public:
  explicit Diagnoser(Trials& trials) : trials_(trials), known_(trials) {}

  // Returns a sentence for the student, or nothing if the evidence is not clear. `evidence` holds
  // other failures of the program.
  std::string diagnose(const Suspect& suspect, const std::optional<FailingInput>& finding,
                       std::vector<Trial> evidence);

 private:
  // Adds what the program does on the first few generated inputs, which are the same for all
  // programs. It stops early once the time is up or a run is too slow.
  void probe(const compile::Program& program, std::vector<Trial>& probes);

  Trials& trials_;
  KnownMistakes known_;
};

}  // namespace gauntlet::explain

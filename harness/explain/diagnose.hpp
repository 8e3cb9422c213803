// Names the mistake behind a failure, where the evidence is clear.
#pragma once

#include <atomic>
#include <optional>
#include <string>
#include <vector>

#include "explain/known_mistakes.hpp"
#include "explain/search.hpp"
#include "explain/suspect.hpp"

namespace gauntlet::explain {

// Whether the diagnosis says that the program varies.
bool tells_of_variation(const std::string& diagnosis);
// The diagnosis for a program that is known to vary. Outputs prove little then, so of another
// diagnosis it keeps only one that names a line.
std::string with_variation(const std::string& diagnosis);

// Safe to share between threads.
class Diagnoser {
 public:
  explicit Diagnoser(Trials& trials) : trials_(trials), known_(trials) {}

  // Returns a sentence for the student, or nothing if the evidence is not clear. `evidence` holds
  // other failures of the program.
  std::string diagnose(const Suspect& suspect, const std::optional<FailingInput>& finding,
                       std::vector<Trial> evidence);

  // The same for a program that was seen to vary on these inputs.
  std::string diagnose_variation(const Suspect& suspect, const std::vector<Trial>& evidence);

 private:
  std::string recognise_without_pruning(const Suspect& suspect,
                                        const std::vector<std::string>& possible,
                                        std::vector<Trial> evidence);
  std::string explain_outputs(const Suspect& suspect, const std::optional<FailingInput>& finding,
                              std::vector<Trial> evidence);
  // Adds what the program does on the first few generated inputs, which are the same for all
  // programs. It stops early once the time is up or a run is too slow.
  void probe(const compile::Program& program, std::vector<Trial>& probes);

  Trials& trials_;
  KnownMistakes known_;
  std::atomic<double> seconds_for_answers_ = 10;  // to those inputs, which serve all programs
};

}  // namespace gauntlet::explain

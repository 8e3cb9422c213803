// Recognises a mistake by its outputs.
#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "explain/memo.hpp"
#include "explain/trials.hpp"

namespace gauntlet::explain {

// Safe to share between threads. Each known solution runs on an input only once.
class KnownMistakes {
 public:
  explicit KnownMistakes(Trials& trials);

  // The `mistake` of the solution that does just what the submission did on each of these inputs.
  // It is empty if none or several do, or if so little went wrong that it could be chance.
  std::string recognise(const std::vector<Trial>& evidence);

 private:
  struct Known {
    SampleSolution solution;
    std::mutex building;
    std::optional<compile::Build> build;
  };

  const std::optional<compile::Program>& program_of(Known& known);
  bool behaves_alike(Known& known, const std::vector<Trial>& evidence);

  Trials& trials_;
  std::deque<Known> known_;
  Memo behaviours_;
};

}  // namespace gauntlet::explain

// What a Run holds. Private to this module.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "exec/sandbox/runner_link.hpp"
#include "exec/sandbox/sandbox.hpp"

namespace gauntlet::exec {

struct Run::State {
  // Sends the command to the runner.
  void begin(const Command& command);
  // Waits until there is output, or the reply has been read.
  void wait();

  std::shared_ptr<void> turn;  // the right to run, given up with the reply
  std::unique_ptr<RunnerLink, std::function<void(RunnerLink*)>> runner;
  Pipe output;
  RunLimits limits;
  std::int64_t output_bytes = 0;
  bool waited = false;
  std::optional<RunFacts> facts;
};

}  // namespace gauntlet::exec

// A command that a runner process is carrying out. Only this module uses it.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "exec/executor.hpp"
#include "exec/sandbox/runner_link.hpp"

namespace gauntlet::exec {

struct SandboxRun final : Run {
  std::size_t read(std::span<char> buffer) override;
  RunFacts finish() override;
  void cancel() override;
  int descriptor() const override;
  fs::path scratch() const override;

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

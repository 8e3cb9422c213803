// Runs untrusted commands under limits, through a pool of long-lived runner processes.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "exec/sandbox/command.hpp"

namespace gauntlet::exec {

struct SandboxOptions {
  std::optional<Tier> tier;      // by default the strongest that works here, but never `none`
  std::vector<fs::path> hidden;  // kept from programs even below a toolchain's folder
  unsigned jobs = 1;
};

// A command in progress. Reading from it gives its standard output. Use it on one thread.
class Run final : public ByteSource {
 public:
  struct State;
  explicit Run(std::unique_ptr<State> state);
  Run(Run&&) noexcept;
  ~Run() override;

  std::size_t read(std::span<char> buffer) override;
  // Discards the output that has not been read, and waits for the end.
  RunFacts finish();
  // Kills it, unless it has ended already. Call finish() afterwards.
  void cancel();
  // For poll(2): readable once finish() will not wait.
  int descriptor() const;
  // After finish(): the working folder as the command left it. Its links are not to be followed.
  fs::path scratch() const;
  // After finish(): the start of a file in the working folder, if it is a plain file.
  std::optional<std::string> read_file(const fs::path& name, std::size_t limit) const;

 private:
  std::unique_ptr<State> state_;
};

// Safe to share between threads. A runner that dies is a MachineError, and is replaced.
class Sandbox {
 public:
  // Throws a MachineError that gives the reasons if no acceptable tier can be set up.
  explicit Sandbox(SandboxOptions options);
  ~Sandbox();

  Tier tier() const;
  // Whether a toolchain at this path could be used by programs.
  bool can_reach(const fs::path& path) const;

  Run start(const Command& command);

  // While the returned value lives, only this thread runs commands. Ask with no Run in hand.
  std::shared_ptr<void> alone();

 private:
  struct Pool;
  std::unique_ptr<Pool> pool_;
};

}  // namespace gauntlet::exec

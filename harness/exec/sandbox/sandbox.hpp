// Runs untrusted commands under limits, through a pool of long-lived runner processes.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "exec/executor.hpp"
#include "exec/sandbox/resident.hpp"

namespace gauntlet::exec {

struct SandboxOptions {
  std::optional<Tier> tier;      // by default the strongest that works here, but never `none`
  std::vector<fs::path> hidden;  // kept from programs even below a toolchain's folder
  unsigned jobs = 1;
};

// Safe to share between threads. A runner that dies is a MachineError, and is replaced.
class Sandbox final : public Executor {
 public:
  // Throws a MachineError that gives the reasons if no acceptable tier can be set up.
  explicit Sandbox(SandboxOptions options);
  ~Sandbox() override;

  Tier tier() const;
  // Whether a toolchain at this path could be used by programs.
  bool can_reach(const fs::path& path) const;

  std::unique_ptr<Run> start(const Command& command) override;
  // The command's input and wall limit are not used. End the Resident before the Sandbox.
  std::unique_ptr<Resident> start_resident(const Command& command);
  std::shared_ptr<void> alone() override;
  std::string conditions(const std::vector<fs::path>& readable) const override;

 private:
  struct Pool;
  std::unique_ptr<Pool> pool_;
};

}  // namespace gauntlet::exec

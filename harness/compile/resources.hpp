// What every command needs in order to build and run programs.
#pragma once

#include <optional>

#include "compile/builder.hpp"
#include "compile/runtimes/shared_runtimes.hpp"
#include "exec/sandbox/sandbox.hpp"
#include "support/store/store.hpp"
#include "support/workers.hpp"

namespace gauntlet::compile {

// The store, the sandbox, the builder and the threads. It holds no settings and no results.
struct Resources {
  // The sandbox hides the cache from programs, as well as the paths that `options` names.
  Resources(Store& cache, const exec::SandboxOptions& options, Shortcuts wanted = Shortcuts::on);

  Store& store;
  const Shortcuts shortcuts;
  exec::Sandbox sandbox;
  Builder builder;
  std::optional<SharedRuntimes> runtimes;  // empty where each case must have its own process
  Workers workers;
};

}  // namespace gauntlet::compile

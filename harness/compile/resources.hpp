#pragma once

#include "compile/builder.hpp"
#include "exec/sandbox/sandbox.hpp"
#include "support/store/store.hpp"
#include "support/workers.hpp"

namespace gauntlet::compile {

// The machinery that building and running programs takes. It holds no settings and no results.
struct Resources {
  // Hides the cache from programs, besides what `options` names.
  Resources(Store& cache, const exec::SandboxOptions& options);

  Store& store;
  exec::Sandbox sandbox;
  Builder builder;
  Workers workers;
};

}  // namespace gauntlet::compile

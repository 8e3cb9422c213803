#pragma once

#include "base/workers.hpp"
#include "program/builder.hpp"
#include "sandbox/sandbox.hpp"
#include "store/store.hpp"

namespace gauntlet {

// The machinery that building and running programs takes. It holds no settings and no results.
struct Workshop {
  // Hides the cache from programs, besides what `options` names.
  Workshop(Store& cache, const SandboxOptions& options);

  Store& store;
  Sandbox sandbox;
  Builder builder;
  Workers workers;
};

}  // namespace gauntlet

#include "program/workshop.hpp"

namespace gauntlet {
namespace {

SandboxOptions hiding(SandboxOptions options, const fs::path& path) {
  options.hidden.push_back(path);
  return options;
}

}  // namespace

Workshop::Workshop(Store& cache, const SandboxOptions& options)
    : store(cache),
      sandbox(hiding(options, cache.folder())),
      builder(store, sandbox),
      workers(options.jobs) {}

}  // namespace gauntlet

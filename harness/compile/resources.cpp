#include "compile/resources.hpp"

namespace gauntlet::compile {
namespace {

exec::SandboxOptions hiding(exec::SandboxOptions options, const fs::path& path) {
  options.hidden.push_back(path);
  return options;
}

}  // namespace

Resources::Resources(Store& cache, const exec::SandboxOptions& options, Shortcuts wanted)
    : store(cache),
      shortcuts(wanted),
      sandbox(hiding(options, cache.folder())),
      builder(store, sandbox, shortcuts),
      workers(options.jobs) {
  if (shortcuts == Shortcuts::on) runtimes.emplace(store, sandbox, builder.toolchains());
}

}  // namespace gauntlet::compile

// What the judging loop needs of the machine.
#pragma once

#include <optional>

#include "compile/resources.hpp"
#include "exec/executor.hpp"

namespace gauntlet::judge {

struct Context {
  exec::Executor& executor;
  Store& store;
  Workers& workers;
  std::optional<compile::Program> checker;        // compiled, if the problem has one
  compile::SharedRuntimes* runtimes = nullptr;    // null where each case must have its own process
  std::optional<compile::Program> later_checker;  // the checker's `then`
};

// A checker that does not compile is an InputError.
inline Context context_for(compile::Resources& resources, const Checking& check) {
  Context context{resources.sandbox, resources.store, resources.workers};
  if (resources.runtimes) context.runtimes = &*resources.runtimes;
  if (check.checker) context.checker = resources.builder.build_trusted(check.checker->program);
  if (check.checker && !check.checker->then.empty()) {
    context.later_checker = resources.builder.build_trusted(check.checker->then);
  }
  return context;
}

}  // namespace gauntlet::judge

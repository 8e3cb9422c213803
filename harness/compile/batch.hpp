// Runs a teacher's program on many inputs in one start of the sandbox, which is much faster.
#pragma once

#include <string>
#include <vector>

#include "compile/program.hpp"
#include "exec/sandbox/sandbox.hpp"

namespace gauntlet::compile {

struct BatchItem {
  std::vector<std::string> arguments;
  std::string input;
};

// Returns the outputs of the items that it reached. It stops at an item that fails, after half a
// second and after a few MiB, and gives none for a program that was not linked with batch_server.c.
// The caller runs the remaining items one by one.
std::vector<std::string> run_batch(exec::Sandbox& sandbox, const Program& program,
                                   const std::vector<BatchItem>& items);

}  // namespace gauntlet::compile

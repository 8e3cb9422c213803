// Runs a teacher's program on many inputs for the price of one start.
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

// The outputs of the first so many items. It stops at an item that fails, after half a second and
// after a few MiB, and gives none for a program that was not linked with batch_server.c. The
// caller runs the remaining items one by one.
std::vector<std::string> run_batch(exec::Sandbox& sandbox, const Program& program,
                                   const std::vector<BatchItem>& items);

}  // namespace gauntlet::compile

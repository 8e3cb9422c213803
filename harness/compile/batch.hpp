// Runs a teacher's program on many inputs in one start of the sandbox, which is much faster.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "compile/program.hpp"

namespace gauntlet::compile {

struct Resources;

struct BatchItem {
  std::vector<std::string> arguments;
  std::string input;
};

// What a server of batches reads. Each item is two frames: its arguments, which each end in NUL,
// and its input.
std::string batch_requests(std::span<const BatchItem> items);

// Returns the outputs of the items that it reached. It stops at an item that fails or is slow, and
// after a few MiB. It gives none unless the program was linked with batch_server.c or can share its
// runtime. The caller runs the remaining items one by one.
std::vector<std::string> run_batch(Resources& resources, const Program& program,
                                   std::span<const BatchItem> items);

}  // namespace gauntlet::compile

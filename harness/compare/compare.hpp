// Compares a program's output with the answer while it is being written, in bounded memory.
#pragma once

#include <optional>
#include <string>

#include "base/content.hpp"
#include "model/problem.hpp"
#include "model/result.hpp"

namespace gauntlet {

struct Mismatch {
  Difference difference;
  std::string message;  // one line, with invisible differences made visible
};

// Nothing where the output is right. May stop reading `output` at the first difference.
std::optional<Mismatch> compare(ByteSource& output, const Content& answer, const Comparison& rules);

}  // namespace gauntlet

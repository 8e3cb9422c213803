// Proves that a problem's cases, solutions and limits are sound.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "judge/judge.hpp"
#include "verify/verification.hpp"

namespace gauntlet {

struct VerifyOptions {
  std::optional<std::string> seed;
  bool mutate = false;
  std::size_t most_mutants = 200;  // of each solution
  JudgeOptions judging;
};

// A fault in one of the problem's programs is an error of the check that met it, not an exception.
Verification verify(Workshop& workshop, const Problem& problem, const VerifyOptions& options);

}  // namespace gauntlet

// Proves that a problem's cases, solutions and limits are sound.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "author/verify/verification.hpp"
#include "judge/judge.hpp"

namespace gauntlet::author {

struct VerifyOptions {
  std::optional<std::string> seed;
  bool mutate = false;
  std::size_t most_mutants = 200;  // of each solution
  judge::JudgeOptions judging;
};

// A fault in one of the problem's programs is an error of the check that met it, not an exception.
Verification verify(compile::Resources& resources, const Problem& problem,
                    const VerifyOptions& options);

}  // namespace gauntlet::author

// Chooses the one build of a submission that counts for all of its cases.
#pragma once

#include <functional>

#include "compile/program.hpp"
#include "model/result.hpp"

namespace gauntlet::judge {

struct JudgedBuild {
  compile::Build build;
  Result result;
};

// Judges `first`, and then its other builds until one passes everything. The build with the highest
// score counts. Among equals it is the one that gets further before it fails, and then the earlier.
// Cases of different builds are never mixed. A judge error ends the choice and is its result.
JudgedBuild best_build(const compile::Build& first,
                       const std::function<Result(const compile::Build&)>& judge_one);

}  // namespace gauntlet::judge

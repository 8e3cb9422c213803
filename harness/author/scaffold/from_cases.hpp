// The problem that `gauntlet new problem --from` writes.
#pragma once

#include "formats/format.hpp"
#include "guess/guess.hpp"

namespace gauntlet::author {

struct ProblemFromCases {
  guess::Guess guess;
  formats::ExportLosses losses;
};

// Writes a copy of a problem whose cases are built, with the description that they suggest. Where
// they suggest none, the copy has none. The folder must be new or empty.
ProblemFromCases write_problem_from(const Problem& loaded, const Problem& built,
                                    const fs::path& folder);

}  // namespace gauntlet::author

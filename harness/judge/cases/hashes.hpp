// The hashes by which reports tell whether two runs used the same problem.
//
// Stored reports and shards hold them, so for every problem that an earlier release could load,
// they must keep their bytes. That is why they name their parts, and do not follow the lists of
// fields as the keys of the cache do. Add a new setting only where a problem uses it.
#pragma once

#include <string>

#include "model/problem.hpp"

namespace gauntlet::judge {

// `cases_hash`: the names, inputs and answers of built cases, and their own settings.
std::string hash_of_cases(const Problem& problem);

// `fingerprint`: the cases, points, limits and checker. It holds no path, so it is the same on
// every machine that has the same problem.
std::string fingerprint_of(const Suite& suite);

}  // namespace gauntlet::judge

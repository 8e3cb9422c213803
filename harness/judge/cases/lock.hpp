// gauntlet.lock: the hashes of a problem's cases without a seed.
#pragma once

#include <vector>

#include "judge/cases/suite.hpp"

namespace gauntlet::judge {

fs::path lock_file(const Problem& problem);
void write_lock(const Suite& suite);
// How the suite departs from the lock, which must exist.
std::vector<Diagnostic> check_lock(const Suite& suite);

}  // namespace gauntlet::judge

// A student may send a corrected module beside the one that their program names: helper-1.py beside
// helper.py. Such a file is no program by itself, so it has to be tried in the other's place.
#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <vector>

#include "grading/inventory.hpp"

namespace gauntlet::grading {

struct StandIn {
  std::size_t file = 0;
  std::string part;  // the name in `Sources::files` that it would replace
};

// `sources` are what the plan gives. `taken` are the files that any graded program is made of.
std::vector<StandIn> stand_ins_for(const Inventory& files, const source::Plan& plan,
                                   const source::Sources& sources,
                                   const std::set<std::size_t>& taken);

}  // namespace gauntlet::grading

// Accounts for every file of an attempt: it was graded, used, or left out for a reason.
#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <vector>

#include "grading/inventory.hpp"
#include "model/class_record.hpp"

namespace gauntlet::grading {

// `plans` has the plan of each target that got a program. `failed` are the programs that were tried
// on samples and passed none.
std::vector<FileUse> uses_of_files(const Work& work, const Inventory& files,
                                   const std::vector<Target>& targets,
                                   const std::map<std::size_t, source::Plan>& plans,
                                   const std::set<std::size_t>& failed);

}  // namespace gauntlet::grading

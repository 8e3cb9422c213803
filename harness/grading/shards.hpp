// Cuts a class into parts that are graded separately.
#pragma once

#include <string>

#include "grading/class_list.hpp"

namespace gauntlet::grading {

// Parses a shard such as "2/5". Anything else is an InputError.
Shard parse_shard(const std::string& text);
// Keeps every `count`th student, so that shards differ in size by one at most.
void keep_shard(ClassList& list, Shard shard);

}  // namespace gauntlet::grading

// Keeps the cache within its capacity.
#pragma once

#include <cstdint>
#include <string>

#include "support/file.hpp"

namespace gauntlet::inline support {

// Records that `added_bytes` were stored. If the cache may now be too big, this measures it and
// removes the least recently used entries. It keeps those that a running Store may be using.
void trim_cache(const fs::path& cache, std::uint64_t added_bytes, std::uint64_t capacity);

// Removes the scratch folders of Stores whose processes have died.
void remove_abandoned_scratch(const fs::path& cache);

// The name of this machine. A Store writes it into the file "alive" in its scratch folder, which it
// keeps locked.
std::string host_name();

}  // namespace gauntlet::inline support

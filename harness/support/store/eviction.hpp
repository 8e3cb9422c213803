// Keeps the cache within its capacity.
#pragma once

#include <cstdint>
#include <string>

#include "support/file.hpp"

namespace gauntlet::inline support {

// Notes that `added_bytes` were stored. If the cache may now be too big, measures it and removes
// the least recently used entries, sparing those used since the oldest live Store was opened.
void trim_cache(const fs::path& cache, std::uint64_t added_bytes, std::uint64_t capacity);

// Removes the scratch folders of Stores whose processes have died.
void remove_abandoned_scratch(const fs::path& cache);

// What a Store writes into the marker that it keeps locked, "alive" in its scratch folder.
std::string host_name();

}  // namespace gauntlet::inline support

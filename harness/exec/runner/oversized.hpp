// Finds out whether a program asked for more memory than the machine has. The kernel refuses such a
// request at once, so the program would otherwise look like one that crashed.
#pragma once

#include <cstdint>
#include <optional>

namespace gauntlet::exec {

// The most bytes that the kernel grants in one request; none if it is set to grant any.
std::optional<std::uint64_t> largest_memory_request();

// The bytes of an executable's largest segment, which holds its global arrays; 0 if unreadable.
std::uint64_t largest_segment(const char* executable);

}  // namespace gauntlet::exec

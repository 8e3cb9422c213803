// A program that asks for more than the whole machine has is refused before it can use any of it,
// and then looks like one that crashed. These tell the two apart.
#pragma once

#include <cstdint>
#include <optional>

namespace gauntlet::exec {

// The most bytes that the kernel grants in one request; none if it is set to grant any.
std::optional<std::uint64_t> largest_memory_request();

// The bytes of an executable's largest segment, which holds its global arrays; 0 if unreadable.
std::uint64_t largest_segment(const char* executable);

}  // namespace gauntlet::exec

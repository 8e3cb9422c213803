// Makes an input from its description.
#pragma once

#include <cstdint>
#include <string>

#include "description/call.hpp"

namespace gauntlet::description {

// Throws an InputError at the line that stopped it, if it finds no input or the input gets longer
// than `most_bytes`.
std::string generate_input(const Syntax& syntax, const Call& call, std::uint64_t seed,
                           std::size_t most_bytes);

}  // namespace gauntlet::description

// Decides from its source whether a program could notice that it shares a runtime with other cases.
//
// The screen is for honest programs, and says no when in doubt. A program that hides something from
// it is still in the sandbox, sees no answer, and is still measured from outside.
#pragma once

#include <cstdint>

#include "source/language.hpp"
#include "source/sources.hpp"

namespace gauntlet::compile {

// From the least to the most that a program may notice.
enum class Reach : std::uint8_t {
  streams,  // it uses only its arguments, standard streams and its own memory
  chance,   // it also draws random numbers
  more,     // it may use files, threads, clocks or the runtime itself
};

Reach reach_of(source::Runtime runtime, const source::Sources& sources);

// These take one file. `sources` tells which modules are the program's own.
Reach reach_of_python(const std::string& text, const source::Sources& sources);
Reach reach_of_java(const std::string& text);

}  // namespace gauntlet::compile

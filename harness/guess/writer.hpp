// Turns an outline, with the lines that it has read, into the text of a description.
#pragma once

#include <string>

#include "guess/numbers.hpp"
#include "guess/outline.hpp"

namespace gauntlet::guess {

// It may throw Unclear.
std::string write_description(const Outline& outline, const Sample& any_sample, Fit fit);

}  // namespace gauntlet::guess

// Sources as editors on Windows and DOS save them.
#pragma once

#include <string>

#include "compile/quirks/draft.hpp"

namespace gauntlet::compile {

// Turns each source into UTF-8 without a byte order mark. The encoding is the first declared one
// that fits, or else a guess, which the draft's doubts record.
void convert_to_utf8(Draft& draft);

// Turns a script into UTF-8, if it is in a declared encoding, and says so in `build`.
void convert_script(std::string& text, const Tolerance& tolerance, Build& build);

}  // namespace gauntlet::compile

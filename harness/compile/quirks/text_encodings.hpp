// Sources as editors on Windows and DOS save them.
#pragma once

#include <string>

#include "compile/quirks/draft.hpp"

namespace gauntlet::compile {

// Turns a script into UTF-8, if it is in a declared encoding, and says so in `build`.
void convert_script(std::string& text, const Tolerance& tolerance, Build& build);

}  // namespace gauntlet::compile

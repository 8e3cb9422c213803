// The table of quirks. To add one, write its function in a file of this folder, and declare it and
// give it a row in table.cpp.
#pragma once

#include <cstdint>

#include "compile/quirks/draft.hpp"

namespace gauntlet::compile {

// When a quirk is fixed. The stages come in this order.
enum class Stage : std::uint8_t {
  own,        // in every build, so that the program's own functions are the ones that are called
  text,       // before compiling, so that the source can be compiled at all
  behaviour,  // before compiling, to change what it does
  errors,     // after each compilation that failed
  warnings,   // after each compilation that worked but printed something
  last,       // once, at the end; these quirks compile their own drafts
};

// Applies the rows of this stage and of the draft's language, from the top of the table. Returns
// whether the compiler would now get something different.
bool apply_quirks(Stage stage, Draft& draft);

}  // namespace gauntlet::compile

// Finds a variable of C or C++ that is read before it has a value.
//
// A copy of the program fills each variable that may be unset, as soon as it is declared. The
// environment says with what. If the output changes with the filling of one variable alone, the
// program reads that variable too early. Unlike a compiler's warning, this works for arrays too,
// and it is never about a path that no input takes.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "explain/suspect.hpp"

namespace gauntlet::explain {

struct FilledVariable {
  std::string name;  // empty for a call of malloc
  std::string file;
  std::size_t line = 0;
  bool has_parts = false;  // it is an array or a struct
};

// Returns that copy of one file, and adds the variables that it fills to `filled`.
std::string with_fillings(const std::string& file, const std::string& text, source::Family family,
                          std::vector<FilledVariable>& filled);

// A sentence that names the variable and the line of its declaration.
std::string find_unset_variable(Trials& trials, const Suspect& suspect,
                                std::span<const Trial> failures);

}  // namespace gauntlet::explain

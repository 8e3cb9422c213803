// Expands the macros that a student defines in C or C++. So a macro counts where it is used, and
// one that is never used does not count.
#pragma once

#include <string>
#include <vector>

#include "source/rules/usage.hpp"

namespace gauntlet::source {

struct Included {
  std::string header;  // without its brackets or quotes
  int line = 0;
  bool is_own = false;  // it is one of the files
};

struct Expanded {
  std::string text;  // without directives and comments; every line keeps its number
  std::vector<Included> includes;
};

// Only the macros of `files` are expanded. `defined` names those of the compiler's flags.
Expanded expand_macros(const std::string& name, const Texts& files,
                       const std::vector<std::string>& defined);

}  // namespace gauntlet::source

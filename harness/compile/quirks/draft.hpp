#pragma once

#include <string>
#include <vector>

#include "source/language.hpp"
#include "source/sources.hpp"
#include "support/text.hpp"

namespace gauntlet::compile {

// A copy of a submission on its way to the compiler, with whatever has been tolerated so far.
// Every line keeps its number, so that the compiler's messages point into the student's own file.
struct Draft {
  source::Sources sources;
  std::vector<std::string> units;  // the files to compile
  std::vector<std::string> flags;
  std::string prelude;  // C or C++ that is compiled in front of each source
  std::vector<std::string> notes;
  // A tolerance may have changed what a program that compiles as written does.
  bool reinterpreted = false;

  void note(const std::string& text) {
    if (!has(notes, text)) notes.push_back(text);
  }
};

}  // namespace gauntlet::compile

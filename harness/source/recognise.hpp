// Tells what kind of program a set of files is.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "source/language.hpp"
#include "source/sources.hpp"

namespace gauntlet::source {

// A source has a language. A script has only an interpreter. Anything else has neither.
struct Recognised {
  std::string main;                      // the file that runs, if there is one
  std::vector<std::string> units;        // the files to compile
  std::vector<std::string> interpreter;  // the words of the #! line, without `env`
  const Language* language = nullptr;
};

// Whether the sources are a single Linux executable. Telling this needs no language table.
bool is_executable(const Sources& sources);
bool runs_on_this_machine(std::string_view executable);

// Recognises any other program by the file that runs: see folder_program.hpp for a folder. Where
// two languages claim that file, one of `preferred` wins.
Recognised recognise(const Sources& sources, const std::vector<Language>& languages,
                     const std::vector<std::string>& preferred);

}  // namespace gauntlet::source

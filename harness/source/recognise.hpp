// Tells what kind of program a set of files is.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "source/language.hpp"
#include "source/sources.hpp"

namespace gauntlet::source {

struct Recognised {
  enum class Kind : std::uint8_t { unknown, script, source };

  Kind kind = Kind::unknown;
  std::string main;                      // the file that runs
  std::vector<std::string> interpreter;  // of a script: the words of its #! line, without `env`
  const Language* language = nullptr;    // of a source
  std::vector<std::string> units;        // of a source: the files to compile
  std::string why_unknown;
};

// Whether the sources are a single Linux executable. Telling this needs no language table.
bool is_executable(const Sources& sources);
bool runs_on_this_machine(std::string_view executable);

// Recognises any other program by the file that runs: see folder_program.hpp for a folder. Where
// two languages claim that file, one of `preferred` wins.
Recognised recognise(const Sources& sources, const std::vector<Language>& languages,
                     const std::vector<std::string>& preferred);

}  // namespace gauntlet::source

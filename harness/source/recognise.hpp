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
  std::vector<std::string> interpreter;  // of a script: the words of its #! line, past `env`
  const Language* language = nullptr;    // of a source
  std::vector<std::string> units;        // of a source: the files to compile
  std::string why_unknown;
};

// A single Linux executable. Telling this needs no language table.
bool is_executable(const Sources& sources);
bool runs_on_this_machine(std::string_view executable);

// For anything else. Where two languages claim a file, one of `preferred` wins.
Recognised recognise(const Sources& sources, const std::vector<Language>& languages,
                     const std::vector<std::string>& preferred);

}  // namespace gauntlet::source

// One attempt at compiling, in the sandbox, cached by everything that goes into it.
#pragma once

#include <string>
#include <vector>

#include "program/language.hpp"
#include "program/program.hpp"
#include "program/sources.hpp"
#include "program/toolchains.hpp"

namespace gauntlet {

struct Compilation {
  const Language& language;
  const Toolchain& toolchain;
  Sources sources;  // `main` names the file that runs
  std::vector<std::string> units;
  std::vector<std::string> flags;
  Limits limits;
  bool with_kit = false;
};

// Sets everything in the Build but its notes and its source hash.
Build compile(Store& store, Sandbox& sandbox, const Compilation& job);

}  // namespace gauntlet

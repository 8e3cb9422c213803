// One attempt at compiling, in the sandbox, cached by everything that goes into it.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "compile/program.hpp"
#include "compile/toolchains.hpp"
#include "source/language.hpp"
#include "source/sources.hpp"

namespace gauntlet::compile {

struct CompileAids;

// The message of a Build for which make has succeeded in vain.
inline constexpr const char* kNoSingleExecutable =
    "the Makefile does not build exactly one executable";

// Everything that decides one run of a compiler.
struct Compilation {
  const source::Language& language;
  const Toolchain& toolchain;
  source::Sources sources;  // `main` names the file that runs
  std::vector<std::string> units;
  std::vector<std::string> flags;
  Limits limits;
  bool with_kit = false;
  bool serves_batches = false;  // link it with batch_server.c
  bool by_make = false;         // the program is the one executable that the command leaves behind
  bool links_dynamically = false;    // where a static program would not work
  bool huge_globals = false;         // the globals take over 2 GiB
  Store* trial_store = nullptr;      // as in BuildOptions
  std::string main_class;            // stands for {main_name}, if it is not the main file's stem
  std::string made;                  // the executable that make leaves, if it leaves several
  std::vector<std::string> shipped;  // files that the program needs beside it, such as jars
  // Gives a folder of precompiled headers. It is called only if the compiler has to run, and `in`
  // leaves it out, because such a header fits only one command.
  std::function<fs::path()> precompiled;

  // The same job under another row of the language table.
  Compilation in(const source::Language& other, const Toolchain& tools) const {
    return {other,        tools,       sources,        units,   flags,
            limits,       with_kit,    serves_batches, by_make, links_dynamically,
            huge_globals, trial_store, main_class,     made,    shipped};
  }
};

// Sets the Build's program or message, its language, and what the compiler said.
Build compile(Store& store, exec::Sandbox& sandbox, const Compilation& job,
              CompileAids* aids = nullptr);

}  // namespace gauntlet::compile

// Turns sources into programs, in the sandbox, once for each distinct content.
#pragma once

#include <string>
#include <vector>

#include "program/program.hpp"
#include "program/sources.hpp"
#include "program/toolchains.hpp"
#include "sandbox/sandbox.hpp"
#include "store/store.hpp"

namespace gauntlet {

struct BuildOptions {
  Limits limits;
  std::vector<std::string> languages;  // empty allows all
  bool strict = false;
  bool trusted = false;                  // a teacher's program, which may include the kit
  std::vector<std::string> extra_flags;  // for the compiler
};

// How the problem wants submissions built.
BuildOptions submission_options(const Problem& problem);

// Safe to share between threads. A missing or broken toolchain is a MissingToolchain exception.
class Builder {
 public:
  Builder(Store& store, Sandbox& sandbox);

  Build build(const Sources& sources, const BuildOptions& options);
  // Builds a teacher's program. If it does not compile, that is an InputError.
  Program build_trusted(const fs::path& path);

  Toolchains& toolchains() { return toolchains_; }

 private:
  Store& store_;
  Sandbox& sandbox_;
  Toolchains toolchains_;
};

}  // namespace gauntlet

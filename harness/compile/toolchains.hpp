// Finds each language's compiler or interpreter on this machine.
#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "exec/sandbox/sandbox.hpp"
#include "source/language.hpp"
#include "support/error.hpp"
#include "support/store/store.hpp"

namespace gauntlet::compile {

// The machine lacks a tool that a program needs. This is never the student's failure.
class MissingToolchain : public LastingMachineError {
 public:
  using LastingMachineError::LastingMachineError;
};

struct Toolchain {
  fs::path tool;
  fs::path tool_folder;  // the folder of the tool after all links are followed
  std::string version;
  std::string identity;      // changes with the tool, its files and the sandbox's conditions
  std::string fault_record;  // A new value under this key gives later commands a new identity.
  bool links_statically = false;
  std::vector<fs::path> readable;
};

// Threads may share one of these. Nothing is read or probed before it is asked for.
class Toolchains {
 public:
  Toolchains(Store& store, const exec::Sandbox& sandbox) : store_(store), sandbox_(sandbox) {}

  const std::vector<source::Language>& languages();
  // Throws MissingToolchain.
  const Toolchain& find(const source::Language& language);

 private:
  Toolchain probe(const source::Language& language, const fs::path& tool);

  Store& store_;
  const exec::Sandbox& sandbox_;
  std::mutex mutex_;
  std::vector<source::Language> languages_;
  std::map<std::string, Toolchain> found_;
};

}  // namespace gauntlet::compile

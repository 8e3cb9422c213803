// Turns sources into programs, in the sandbox, once for each distinct content.
#pragma once

#include <map>
#include <mutex>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "compile/precompiled.hpp"
#include "compile/program.hpp"
#include "compile/teacher_files.hpp"
#include "compile/toolchains.hpp"
#include "exec/sandbox/sandbox.hpp"
#include "source/recognise.hpp"
#include "source/sources.hpp"
#include "support/store/store.hpp"

namespace gauntlet::compile {

struct BuildOptions {
  Limits limits;
  std::vector<std::string> languages;  // empty allows all
  bool strict = false;
  bool trusted = false;                         // a teacher's program, which may include the kit
  std::vector<std::string> extra_flags;         // for the compiler
  std::vector<std::string> optional_languages;  // allowed, though the table may lack them
  Provided provide;                             // as in Problem
  bool uses_files = false;                      // in place of standard input and output
  std::vector<std::string> encodings;           // as in Problem
  std::set<std::string> withheld_fixes;         // see Build::optional_fixes
};

// How the problem wants submissions built.
BuildOptions submission_options(const Problem& problem);
// The same for the teacher's reference or brute force, which may be in any language.
BuildOptions reference_options(const Problem& problem);

// Threads may share one Builder. A missing or broken toolchain is a MissingToolchain exception.
class Builder {
 public:
  Builder(Store& store, exec::Sandbox& sandbox);

  // Builds a file or a folder. source::find_programs decides which files of a folder are used.
  Build build(const source::Sources& sources, const BuildOptions& options);
  // Builds a teacher's program. If it does not compile, that is an InputError.
  // A solution of the problem `solved` gets its provided files and may use its named files.
  Program build_trusted(const fs::path& path, const Problem* solved = nullptr);

  // The language's toolchain, once it has compiled and run its `hello` program in the sandbox.
  const Toolchain& working_toolchain(const source::Language& language);
  Toolchains& toolchains() { return toolchains_; }
  TeacherFiles& teacher_files() { return teacher_files_; }

 private:
  Build build_once(const source::Sources& sources, const BuildOptions& options);
  Build build_program(const source::Sources& sources, const BuildOptions& options);
  Build build_executable(const source::Sources& sources, const BuildOptions& options);
  Build build_text(const source::Sources& sources, const BuildOptions& options);
  Build build_script(const source::Sources& sources, source::Recognised found,
                     const BuildOptions& options);
  Build build_source(const source::Sources& sources, const source::Recognised& found,
                     const BuildOptions& options);
  Build compile_project(const Compilation& job, const BuildOptions& options);
  void greet(const source::Language& language, const Toolchain& toolchain);
  Program store_ready_made(const std::string& bytes, const std::vector<std::string>& arguments);

  Store& store_;
  exec::Sandbox& sandbox_;
  Toolchains toolchains_;
  PrecompiledHeaders headers_;
  TeacherFiles teacher_files_;
  std::mutex mutex_;
  std::map<std::tuple<fs::path, Provided, bool, std::vector<std::string>>, Program> trusted_;
};

}  // namespace gauntlet::compile

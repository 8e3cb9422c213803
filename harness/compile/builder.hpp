// Turns sources into programs, in the sandbox, once for each distinct content.
#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "compile/compile.hpp"
#include "compile/compile_aids.hpp"
#include "compile/options.hpp"
#include "compile/program.hpp"
#include "compile/teacher_files.hpp"
#include "compile/toolchains.hpp"
#include "exec/sandbox/sandbox.hpp"
#include "source/recognise.hpp"
#include "source/sources.hpp"
#include "support/store/store.hpp"

namespace gauntlet::compile {

// Threads may share one Builder. A missing or broken toolchain is a MissingToolchain exception.
class Builder {
 public:
  Builder(Store& store, exec::Sandbox& sandbox, Shortcuts shortcuts);

  // Builds a file or a folder. source::find_programs decides which files of a folder are used.
  Build build(const source::Sources& sources, const BuildOptions& options);
  // Builds a teacher's program. If it does not compile, that is an InputError.
  // A solution of the problem `solved` gets its provided files and may use its named files.
  Program build_trusted(const fs::path& path, const Problem* solved = nullptr);
  // The same, as the whole build, which is what judging needs.
  Build trusted_build(const fs::path& path, const Problem* solved);

  // The language's toolchain, once it has compiled and run its `hello` program in the sandbox.
  const Toolchain& working_toolchain(const source::Language& language);
  // Throws MissingToolchain unless the toolchain works now. Call it when a build has failed.
  void greet(const source::Language& language, const Toolchain& toolchain);
  // One run of a compiler, without any tolerance.
  Build compile_once(const Compilation& job) { return compile(store_, sandbox_, job, &aids_); }
  Toolchains& toolchains() { return toolchains_; }
  TeacherFiles& teacher_files() { return teacher_files_; }

 private:
  Build build_once(const source::Sources& sources, const BuildOptions& options);
  Build build_program(const source::Sources& sources, const BuildOptions& options);
  Build build_alone(const source::Sources& sources, const BuildOptions& options);
  Build build_executable(const source::Sources& sources, const BuildOptions& options);
  Build build_text(const source::Sources& sources, const BuildOptions& options);
  Build build_script(const source::Sources& sources, source::Recognised found,
                     const BuildOptions& options);
  Build build_source(const source::Sources& sources, const source::Recognised& found,
                     const BuildOptions& options);
  Build compile_project(const Compilation& job, const BuildOptions& options);
  Program store_ready_made(const std::string& bytes, const std::vector<std::string>& arguments);

  Store& store_;
  exec::Sandbox& sandbox_;
  Toolchains toolchains_;
  CompileAids aids_;
  TeacherFiles teacher_files_;
  std::mutex mutex_;
  std::multimap<fs::path, std::pair<BuildOptions, Build>> trusted_;
};

}  // namespace gauntlet::compile

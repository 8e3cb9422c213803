// The files of a test program, before anything is compiled.
#pragma once

#include <string>
#include <vector>

#include "judge/unit/c/kits.hpp"
#include "judge/unit/frameworks.hpp"

namespace gauntlet::judge::c_tests {

// Gauntlet's own files lie here. Submissions have no dot files.
inline constexpr const char* kSupportFolder = ".gauntlet";
// It is read before each file that uses the framework, whose own #include then does nothing. So
// CATCH_CONFIG_MAIN does not compile the framework again, and the header can be precompiled.
inline constexpr const char* kPrelude = "gauntlet_prelude.h";
inline constexpr const char* kReportSource = "gauntlet_report.c";

struct TestProject {
  const Kit& kit;
  compile::Assembly assembly;  // the tests are among its provided files
  std::vector<std::string> test_files;
  source::Sources support;           // the runner, and the headers that Gauntlet adds
  std::vector<std::string> defines;  // that configure the framework, as options of the compiler
  std::vector<std::string> link;
  // The teacher's file that starts Catch by itself. Only the unit that holds the runner can do so.
  std::string session_file;
  bool forks = false;  // as a death test does
};

// The teacher's files are changed only in memory, and every line keeps its number.
TestProject make_project(compile::Resources& resources, const compile::Assembly& assembly,
                         const TestFiles& tests);

// The files in UTF-8, as the compiler gets them.
source::Sources decoded(source::Sources sources, const compile::Assembly& assembly);

}  // namespace gauntlet::judge::c_tests

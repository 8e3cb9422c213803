// How a problem wants programs built.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "compile/case_files.hpp"
#include "model/problem.hpp"
#include "support/store/store.hpp"
#include "support/text.hpp"

namespace gauntlet::compile {

struct BuildOptions {
  Limits limits;
  std::vector<std::string> languages;  // empty allows all
  bool strict = false;
  bool trusted = false;                         // a teacher's program, which may include the kit
  std::vector<std::string> extra_flags;         // for the compiler; such a build is never graded
  std::vector<std::string> optional_languages;  // allowed, though the table may lack them
  DeclaredNames submit;                         // these three are as in Problem
  Provided provide;
  ByLanguage<BuildRule> rules;
  std::vector<fs::path> tests;           // of all groups; they show which files a student needs
  bool uses_files = false;               // in place of standard input and output
  std::vector<std::string> encodings;    // as in Problem
  std::set<std::string> withheld_fixes;  // see Build::optional_fixes
  bool needs_program = true;  // if false, nothing is compiled until a group's unit tests are added
  bool for_memcheck = false;  // with line numbers, unoptimised and linked dynamically
  // If set, it takes the build in place of the cache. It is for the many builds that are tried once
  // and never graded, so a quicker compiler may reject them too.
  Store* trial_store = nullptr;

  // If the reference or the starter compiles, then the teacher's files are not at fault.
  fs::path reference;
  fs::path starter;
  CaseFiles case_files;

  std::optional<std::string> project_lines;   // of a project: the shell lines of all its cases
  std::optional<GuessedFiles> guessed_files;  // as in Problem

  bool allows(const std::string& language) const {
    return languages.empty() || has(languages, language);
  }
  bool operator==(const BuildOptions&) const = default;
};

// How the problem wants submissions built.
BuildOptions submission_options(const Problem& problem);
// The same for the teacher's reference or brute force, which may be in any language.
BuildOptions reference_options(const Problem& problem);

}  // namespace gauntlet::compile

// The language table: data that says how sources become running programs.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "source/lexer.hpp"
#include "support/file.hpp"

namespace gauntlet::source {

// A family of languages shares its syntax, and the habits of students that are tolerated.
enum class Family : std::uint8_t { other, c, cpp, java, python, pascal };
inline std::vector<std::string> names_of(Family /*tag*/) {
  return {"other", "c", "cpp", "java", "python", "pascal"};
}
inline bool is_c_or_cpp(Family family) { return family == Family::c || family == Family::cpp; }
// Of these, no more is known than how they write comments and strings.
inline bool is_little_known(Family family) {
  return family == Family::other || family == Family::pascal;
}
Syntax syntax_of(Family family);
std::optional<Family> family_named(std::string_view name);

// The runtimes that Gauntlet can keep up, for compiling and for running several cases.
enum class Runtime : std::uint8_t { none, cpython, jvm };
inline std::vector<std::string> names_of(Runtime /*tag*/) { return {"none", "cpython", "jvm"}; }

// docs/reference/languages.md explains each field, and the placeholders in commands.
struct Language {
  std::string name;
  std::string title;
  Family family = Family::other;
  std::vector<std::string> extensions;
  std::vector<std::string> headers;
  std::string file_name;
  std::vector<std::string> interpreters;

  std::vector<std::string> tool;
  std::vector<std::string> version = {"--version"};
  std::vector<std::string> locate;
  std::string located = "{}";
  std::string package;
  std::vector<std::string> readable;

  std::vector<std::string> compile;
  std::vector<std::string> precompile;
  std::vector<std::string> kit_flags;
  std::vector<std::string> static_flags;
  std::vector<std::string> static_needs;
  bool keep_sources = false;

  std::vector<std::string> run;
  std::vector<std::string> environment;
  double time_factor = 1;
  double memory_allowance_mib = 0;
  bool needs_processes = false;
  std::vector<std::string> out_of_memory;
  std::string hello;
  Runtime runtime = Runtime::none;
};

// Whether the sources themselves are run, so that the files beside them are there at run time.
inline bool is_interpreted(const Language& language) {
  return language.keep_sources || language.compile.empty();
}

// The user's table: GAUNTLET_LANGUAGES, or gauntlet/languages.yaml in XDG_CONFIG_HOME or ~/.config.
fs::path user_language_file();

// The built-in table, extended by the user's.
std::vector<Language> load_languages();

// The first language that has the extension of this file, or null. The exact letter case is tried
// first, because .C is C++ and .c is C.
const Language* language_of_file(const std::vector<Language>& languages, const fs::path& name);
// The language with this name or title in any letter case, or null. "python3" finds "Python 3".
const Language* language_named(const std::vector<Language>& languages, std::string_view name);
// The extensions of all sources, in lower case: ".cpp".
std::vector<std::string> source_extensions(const std::vector<Language>& languages);

// These two use the built-in table.
bool is_c_header(const fs::path& name);
// Whether the file is a source or a header of C or C++.
bool is_c_family_file(const fs::path& name);

// Whether the file is a source or a header that a program in this language may have.
bool is_code_of(const Language& language, const fs::path& name);

}  // namespace gauntlet::source

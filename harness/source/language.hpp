// The language table: data that says how sources become running programs.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "support/file.hpp"
#include "support/yaml/setting.hpp"

namespace gauntlet::source {

// Decides which habits of students are tolerated.
enum class Family : std::uint8_t { other, c, cpp, java, python };
inline std::vector<std::string> names_of(Family /*tag*/) {
  return {"other", "c", "cpp", "java", "python"};
}
inline bool is_c_or_cpp(Family family) { return family == Family::c || family == Family::cpp; }

// docs/languages.md explains each field, and the placeholders in commands.
struct Language {
  std::string name;
  std::string title;
  Family family = Family::other;
  std::vector<std::string> extensions;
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
};

// Lays a table over `languages`: it adds new ones, and changes the keys that it gives of others.
void extend_languages(const Setting& table, std::vector<Language>& languages);

// GAUNTLET_LANGUAGES, else gauntlet/languages.yaml under XDG_CONFIG_HOME or ~/.config.
fs::path user_language_file();

// The built-in table, extended by the user's.
std::vector<Language> load_languages();

}  // namespace gauntlet::source

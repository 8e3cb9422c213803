#include "author/scaffold/new_problem.hpp"

#include <algorithm>
#include <array>
#include <string_view>
#include <system_error>
#include <utility>

#include "embedded/problem/brute_force.c.hpp"
#include "embedded/problem/brute_force.cpp.hpp"
#include "embedded/problem/brute_force.java.hpp"
#include "embedded/problem/brute_force.py.hpp"
#include "embedded/problem/described.yaml.hpp"
#include "embedded/problem/gauntlet.yaml.hpp"
#include "embedded/problem/generator.cpp.hpp"
#include "embedded/problem/reference.c.hpp"
#include "embedded/problem/reference.cpp.hpp"
#include "embedded/problem/reference.java.hpp"
#include "embedded/problem/reference.py.hpp"
#include "embedded/problem/statement.md.hpp"
#include "embedded/problem/validator.cpp.hpp"
#include "embedded/problem/wrong/empty_run.c.hpp"
#include "embedded/problem/wrong/empty_run.cpp.hpp"
#include "embedded/problem/wrong/empty_run.java.hpp"
#include "embedded/problem/wrong/empty_run.py.hpp"
#include "formats/reading.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace gauntlet::author {
namespace {

struct StartingPrograms {
  std::string_view language;
  std::string_view extension;
  std::string_view reference;
  std::string_view brute_force;
  std::string_view wrong;
};

constexpr std::array<StartingPrograms, 4> kStartingPrograms = {{
    {"cpp", "cpp", embedded::problem_reference_cpp, embedded::problem_brute_force_cpp,
     embedded::problem_wrong_empty_run_cpp},
    {"c", "c", embedded::problem_reference_c, embedded::problem_brute_force_c,
     embedded::problem_wrong_empty_run_c},
    {"java", "java", embedded::problem_reference_java, embedded::problem_brute_force_java,
     embedded::problem_wrong_empty_run_java},
    {"python", "py", embedded::problem_reference_py, embedded::problem_brute_force_py,
     embedded::problem_wrong_empty_run_py},
}};

// The kit is for C++. In other languages, a description does the work of its two programs.
std::vector<std::pair<std::string, std::string>> files_in(const StartingPrograms& programs) {
  const bool uses_kit = programs.language == "cpp";
  const std::string ending = "." + std::string(programs.extension);
  std::vector<std::pair<std::string, std::string>> files;
  files.emplace_back("gauntlet.yaml", uses_kit ? std::string(embedded::problem_gauntlet_yaml)
                                               : replace_all(embedded::problem_described_yaml,
                                                             ".EXTENSION", ending));
  files.emplace_back("statement.md", embedded::problem_statement_md);
  files.emplace_back("reference" + ending, programs.reference);
  files.emplace_back("brute_force" + ending, programs.brute_force);
  if (uses_kit) {
    files.emplace_back("generator.cpp", embedded::problem_generator_cpp);
    files.emplace_back("validator.cpp", embedded::problem_validator_cpp);
  }
  files.emplace_back("wrong/empty_run" + ending, programs.wrong);
  return files;
}

// The trailing separator makes "name", "name/" and "." alike.
fs::path whole_path(const fs::path& folder) {
  return (fs::current_path() / folder / "").lexically_normal().parent_path();
}

}  // namespace

void make_empty_folder(const fs::path& folder) {
  std::error_code error;
  // A path such as missing/../lab does not exist yet, but leads to lab once it is written to.
  for (const fs::path& path : {folder, whole_path(folder)}) {
    if (fs::exists(path, error) && !(fs::is_directory(path, error) && fs::is_empty(path, error))) {
      throw InputError(folder, "exists already", "Choose another name; nothing is overwritten.");
    }
  }
  fs::create_directories(whole_path(folder), error);
  if (error) {
    throw InputError(folder, "cannot be created: " + error.message(), "Choose another place.");
  }
}

void check_problem_name(const fs::path& folder) {
  if (folder.empty() || !formats::is_safe_name(whole_path(folder).filename().string())) {
    throw InputError(folder, "this cannot name a problem", formats::kSafeNameRemedy);
  }
}

std::vector<std::string> starting_languages() {
  std::vector<std::string> languages;
  languages.reserve(kStartingPrograms.size());
  for (const StartingPrograms& row : kStartingPrograms) languages.emplace_back(row.language);
  return languages;
}

std::vector<std::string> write_new_problem(const fs::path& folder, std::string_view language) {
  const auto* const programs = std::ranges::find(
      kStartingPrograms, language.empty() ? "cpp" : language, &StartingPrograms::language);
  if (programs == kStartingPrograms.end()) {
    throw InputError("--language", "there is no starting problem in it",
                     suggest(language, starting_languages()));
  }
  check_problem_name(folder);
  make_empty_folder(folder);
  std::vector<std::string> names;
  for (const auto& [name, text] : files_in(*programs)) {
    write_file(folder / name, text);
    names.emplace_back(name);
  }
  return names;
}

}  // namespace gauntlet::author

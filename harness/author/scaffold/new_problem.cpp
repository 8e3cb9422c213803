#include "author/scaffold/new_problem.hpp"

#include <array>
#include <string_view>
#include <system_error>
#include <utility>

#include "embedded/problem/brute_force.cpp.hpp"
#include "embedded/problem/gauntlet.yaml.hpp"
#include "embedded/problem/generator.cpp.hpp"
#include "embedded/problem/reference.cpp.hpp"
#include "embedded/problem/statement.md.hpp"
#include "embedded/problem/validator.cpp.hpp"
#include "embedded/problem/wrong/empty_run.cpp.hpp"
#include "formats/reading.hpp"
#include "support/error.hpp"

namespace gauntlet::author {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 7> kProblemFiles = {{
    {"gauntlet.yaml", embedded::problem_gauntlet_yaml},
    {"statement.md", embedded::problem_statement_md},
    {"reference.cpp", embedded::problem_reference_cpp},
    {"brute_force.cpp", embedded::problem_brute_force_cpp},
    {"generator.cpp", embedded::problem_generator_cpp},
    {"validator.cpp", embedded::problem_validator_cpp},
    {"wrong/empty_run.cpp", embedded::problem_wrong_empty_run_cpp},
}};

void make_empty_folder(const fs::path& folder) {
  // The trailing separator makes "name", "name/" and "." alike.
  const fs::path whole = (fs::current_path() / folder / "").lexically_normal().parent_path();
  if (folder.empty() || !formats::is_safe_name(whole.filename().string())) {
    throw InputError(folder, "this cannot name a problem", formats::kSafeNameRemedy);
  }
  std::error_code error;
  if (fs::exists(folder, error) &&
      !(fs::is_directory(folder, error) && fs::is_empty(folder, error))) {
    throw InputError(folder, "exists already", "Choose another name; nothing is overwritten.");
  }
  fs::create_directories(whole, error);
  if (error) {
    throw InputError(folder, "cannot be created: " + error.message(), "Choose another place.");
  }
}

}  // namespace

std::vector<std::string> write_new_problem(const fs::path& folder) {
  make_empty_folder(folder);
  std::vector<std::string> names;
  for (const auto& [name, text] : kProblemFiles) {
    write_file(folder / name, text);
    names.emplace_back(name);
  }
  return names;
}

}  // namespace gauntlet::author

#include "package/package.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "base/installation.hpp"
#include "package/plain_folder.hpp"
#include "package/problem_file.hpp"

namespace gauntlet {
namespace {

fs::path bundled_folder() { return data_folder() / "cases"; }

bool is_there(const fs::path& path) {
  std::error_code error;
  return fs::exists(path, error);
}

Problem load_problem_file(const fs::path& file) {
  return parse_problem_file(read_user_file(file, kLargestProblemFile), file);
}

// Taking such a folder for a plain one would silently drop its limits and scores.
void refuse_misnamed_settings(const fs::path& folder) {
  for (const char* name : {"gauntlet.yml", "Gauntlet.yaml", "gauntlet.yaml.txt"}) {
    if (!is_there(folder / name)) continue;
    throw InputError(folder / name, "is not read under this name", "Rename it to gauntlet.yaml.");
  }
}

// Nothing if there is no sign of a problem at the path, which exists.
std::optional<Problem> load_path(const fs::path& given, const fs::path& /*scratch*/) {
  if (given.filename() == kProblemFile) {
    return load_problem_file(fs::canonical(fs::absolute(given).parent_path()) / kProblemFile);
  }
  const fs::path path = fs::canonical(given);
  if (!fs::is_directory(path)) return std::nullopt;
  if (fs::exists(fs::symlink_status(path / kProblemFile)))
    return load_problem_file(path / kProblemFile);
  refuse_misnamed_settings(path);
  Problem problem = load_plain_folder(path);
  if (problem.groups.empty()) return std::nullopt;
  return problem;
}

// A path that has a bundled problem's name wins, but never silently.
Problem load_bundled_or_namesake(const std::string& name, const fs::path& scratch) {
  const fs::path bundled = fs::canonical(bundled_folder() / name);
  if (is_there(name) && fs::canonical(name) != bundled) {
    const Diagnostic notice{
        .file = name,
        .cause = "this path is taken as the problem, not the bundled problem of the same name",
        .remedy = fmt::format("Write ./{} for this one, or {} for that.", name, bundled.string())};
    try {
      if (auto problem = load_path(name, scratch)) {
        problem->warnings.push_back(notice);
        return std::move(*problem);
      }
    } catch (const InputError& error) {
      std::vector<Diagnostic> faults = error.diagnostics();
      faults.push_back(notice);
      throw InputError(faults);
    }
  }
  return load_problem_file(bundled / kProblemFile);
}

}  // namespace

Problem load_problem(const std::string& name, const fs::path& scratch) {
  const bool is_word = !name.empty() && !contains(name, "/") && !name.starts_with('.');
  if (is_word && is_there(bundled_folder() / name / kProblemFile)) {
    return load_bundled_or_namesake(name, scratch);
  }
  if (!is_there(name)) {
    const std::vector<std::string> bundled = bundled_problems();
    throw InputError(name, "is neither a path that exists nor a bundled problem",
                     is_word && !bundled.empty() ? suggest(name, bundled) : "Check the path.");
  }
  if (auto problem = load_path(name, scratch)) return std::move(*problem);
  if (fs::is_directory(name)) {
    throw InputError(name, "has no cases",
                     "Add a gauntlet.yaml, or inputs and answers such as 1.in and 1.ans.");
  }
  throw InputError(name, "is not a problem",
                   "Name a problem's folder or archive. The problem comes before any submission.");
}

std::vector<std::string> bundled_problems() {
  std::vector<std::string> names;
  std::error_code error;
  for (const auto& entry : fs::directory_iterator(bundled_folder(), error)) {
    if (is_there(entry.path() / kProblemFile)) names.push_back(entry.path().filename());
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace gauntlet

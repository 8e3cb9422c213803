// Copies a problem that has a gauntlet.yaml into one folder.

#include <algorithm>
#include <set>

#include "formats/native/problem_file.hpp"
#include "formats/native/problem_writer.hpp"
#include "source/sources.hpp"
#include "support/yaml/setting.hpp"

namespace gauntlet::formats {
namespace {

// The paths, as they are written, that lead out of the problem's folder.
void find_outside_paths(const Setting& setting, const Problem& problem,
                        const std::vector<fs::path>& outside,
                        std::map<std::string, fs::path>& found) {
  if (setting.is_scalar()) {
    fs::path path = (problem.folder / replace_all(setting.text(), "\\", "/")).lexically_normal();
    if (!path.has_filename()) path = path.parent_path();
    if (has(outside, path)) found[setting.text()] = path;
    return;
  }
  for (const Setting& child : setting.is_list() ? setting.items() : setting.entries()) {
    find_outside_paths(child, problem, outside, found);
  }
}

// The files and folders outside the problem's folder that its file names.
std::vector<fs::path> named_paths(const Problem& problem) {
  std::vector<fs::path> paths = private_paths(problem);
  for (const auto& [language, file] : problem.statements) paths.push_back(file);
  if (!problem.starter.empty()) paths.push_back(problem.starter);
  for (const auto& [language, rule] : problem.build) {
    // An installed jar stays where it is.
    std::ranges::copy_if(rule.classpath, std::back_inserter(paths),
                         [](const fs::path& entry) { return !is_within(entry, "/usr"); });
  }
  std::erase_if(paths, [&](const fs::path& path) { return is_within(path, problem.folder); });
  return paths;
}

// Where two paths start at one place, the longer is meant.
std::string replace_paths(std::string_view text,
                          const std::map<std::string, std::string>& changes) {
  std::string replaced;
  while (!text.empty()) {
    const auto change = std::find_if(changes.rbegin(), changes.rend(), [&](const auto& pair) {
      return text.starts_with(pair.first);
    });
    const bool found = change != changes.rend();
    replaced += found ? change->second : text.substr(0, 1);
    text.remove_prefix(found ? change->first.size() : 1);
  }
  return replaced;
}

void copy_file_to(const fs::path& file, const fs::path& target) {
  if (fs::exists(target)) {
    throw InputError(file, "would replace a file of the problem's own", "Rename one of the two.");
  }
  Content::of_file(file).write_to(target);
  fs::permissions(target, fs::status(file).permissions() & fs::perms::owner_exec,
                  fs::perm_options::add);
}

}  // namespace

std::set<fs::path> files_outside(const Problem& problem) {
  std::vector<fs::path> paths = programs_of(problem);
  std::set<fs::path> files;
  for (const fs::path& path : named_paths(problem)) {
    if (fs::is_directory(path)) paths.push_back(path);
    if (fs::is_regular_file(path)) files.insert(path);
  }
  for (const fs::path& path : paths) {
    const source::Sources sources = source::read_trusted_sources(path);
    const fs::path top = source::top_folder_of(path, sources);
    for (const auto& [name, bytes] : sources.files) files.insert(top / name);
  }
  std::erase_if(files, [&](const fs::path& file) { return is_within(file, problem.folder); });
  return files;
}

// The text is edited rather than written anew, which keeps its comments. Files from outside keep
// their places relative to one another, which keeps their #include lines working.
void copy_problem_folder(const Problem& problem, const fs::path& folder) {
  const std::string text = read_file(problem.file);
  std::map<std::string, fs::path> written;
  find_outside_paths(Setting::parse(text, problem.file), problem, named_paths(problem), written);
  const std::set<fs::path> files = files_outside(problem);
  const fs::path root = common_folder(problem.folder, files);
  for (const fs::path& name : files_below(problem.folder)) {
    if (!name.native().starts_with('.')) copy_file_to(problem.folder / name, folder / name);
  }
  for (const fs::path& file : files) copy_file_to(file, folder / file.lexically_relative(root));

  std::map<std::string, std::string> changes;
  for (const auto& [name, path] : written) changes[name] = path.lexically_relative(root);
  const std::string edited = replace_paths(text, changes);
  write_file(folder / kProblemFile, edited);
  parse_problem_file(edited, folder / kProblemFile);
}

}  // namespace gauntlet::formats

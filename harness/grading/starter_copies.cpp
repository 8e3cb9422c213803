#include "grading/starter_copies.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "grading/graded_sources.hpp"
#include "source/language.hpp"
#include "source/provided.hpp"
#include "support/output.hpp"

namespace gauntlet::grading {
namespace {

// This file shows that the folder is Gauntlet's.
constexpr const char* kStarterMark = ".gauntlet-starters";

using StarterFiles = std::map<fs::path, std::string>;  // by PROBLEM/NAME

fs::path all_starters(const fs::path& class_folder) { return class_folder / "similar/starter"; }

void replace_starters(const fs::path& class_folder, const StarterFiles& files) {
  check_starter_copies(class_folder);
  const fs::path folder = all_starters(class_folder);
  const auto is_there = [&](const auto& file) {
    return has_content(folder / file.first, file.second);
  };
  if (fs::exists(folder / kStarterMark) && files_below(folder).size() == files.size() + 1 &&
      std::ranges::all_of(files, is_there)) {
    return;
  }
  // The mark goes last and comes first, so that a run that is killed leaves the folder usable.
  std::error_code absent;
  for (const auto& entry : fs::directory_iterator(folder, absent)) {
    if (entry.path().filename() != kStarterMark) fs::remove_all(entry.path());
  }
  if (files.empty()) {
    fs::remove_all(folder);
    return;
  }
  write_file(folder / kStarterMark, "format: gauntlet-starters/1\n");
  for (const auto& [name, bytes] : files) write_file(folder / name, bytes);
}

}  // namespace

fs::path starter_folder(const fs::path& class_folder, const std::string& problem) {
  return all_starters(class_folder) / problem_folder_name(problem);
}

void check_starter_copies(const fs::path& class_folder) {
  const auto is_ours = [](const fs::path& folder) {
    return fs::is_directory(folder) && (fs::is_empty(folder) || fs::exists(folder / kStarterMark));
  };
  check_output(
      all_starters(class_folder).parent_path(),
      {"folder of similar programs", [](const fs::path& path) { return fs::is_directory(path); }});
  check_output(all_starters(class_folder), {"copy of the starters", is_ours});
}

void store_starters(const std::vector<Suite>& suites, const fs::path& class_folder) {
  const std::vector<source::Language> languages = source::load_languages();
  StarterFiles files;
  for (const Suite& suite : suites) {
    const fs::path problem = problem_folder_name(suite.problem.name);
    std::set<std::string> seen;
    const auto add = [&](const source::Sources& given) {
      for (const auto& [name, bytes] : given.files) {
        const bool is_code = source::language_of_file(languages, name) || source::is_c_header(name);
        if (!is_code || !seen.insert(bytes).second) continue;
        const bool is_taken = files.contains(problem / name);
        files[problem / (is_taken ? fmt::format("{}-{}", seen.size(), name) : name)] = bytes;
      }
    };
    if (!suite.problem.starter.empty()) add(source::read_starter(suite.problem.starter));
    for (const auto& [language, paths] : suite.problem.provide) add(source::read_provided(paths));
  }
  replace_starters(class_folder, files);
}

void copy_starters(const fs::path& shard_folder, const fs::path& class_folder) {
  const fs::path folder = all_starters(shard_folder);
  StarterFiles files;
  if (fs::is_directory(folder)) {
    for (const fs::path& name : files_below(folder)) files[name] = read_file(folder / name);
  }
  files.erase(kStarterMark);
  replace_starters(class_folder, files);
}

}  // namespace gauntlet::grading

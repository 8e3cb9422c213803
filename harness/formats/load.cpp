#include "formats/load.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "formats/format.hpp"
#include "formats/native/problem_file.hpp"
#include "formats/plain/other_files.hpp"
#include "formats/plain/plain_folder.hpp"
#include "formats/reading.hpp"
#include "support/archive/extract.hpp"
#include "support/installation.hpp"

namespace gauntlet::formats {
namespace {

constexpr std::size_t kMostWrapperEntries = 200;

fs::path bundled_folder() { return data_folder() / "cases"; }

// The first of the files that the format is known by, or an empty path.
fs::path settings_in(const fs::path& folder, const Format& format) {
  for (const std::string& name : format.known_by) {
    if (is_there(folder / name)) return folder / name;
  }
  return {};
}

bool is_in_format(const Location& at, const Format& format) {
  if (format.read == nullptr) return false;
  if (!format.known_by.empty() && (at.as_plain || settings_in(at.path, format).empty())) {
    return false;
  }
  return format.recognises == nullptr || format.recognises(at.path);
}

// Many tools have a file such as task.yaml, so it may not be of this format at all.
Problem read_or_offer_plain(const Format& format, const Location& at) {
  try {
    return format.read(at);
  } catch (const InputError& error) {
    if (at.settings.empty() || find_case_files(at.path).folders.empty()) throw;
    std::vector<Diagnostic> faults = error.diagnostics();
    faults.back().remedy += fmt::format(" The folder is read as tests for {}, because of {}. {}",
                                        format.tool, at.settings.filename().native(), kPlainRemedy);
    throw InputError(faults);
  }
}

Problem load_as(const Format& format, Location at) {
  at.settings = settings_in(at.path, format);
  Problem problem = read_or_offer_plain(format, at);
  problem.format = format.name;
  if (problem.time_rule) problem.time_rule->whole = std::make_shared<Problem>(problem);
  return problem;
}

// Nothing if no format has its settings there.
std::optional<Problem> load_described(const Location& at, bool is_one_file) {
  if (!is_one_file && !is_there(at.path / kProblemFile)) refuse_misnamed_settings(at.path);
  for (const Format& format : all_formats()) {
    if (format.is_one_file == is_one_file && is_in_format(at, format)) return load_as(format, at);
  }
  return std::nullopt;
}

// Nothing unless a format is known by this file. Naming it chooses among several in one folder.
std::optional<Problem> load_by_settings(const fs::path& file, const fs::path& scratch) {
  for (const Format& format : all_formats()) {
    for (const std::string& name : format.known_by) {
      if (!file.native().ends_with("/" + name)) continue;
      const Location at{fs::canonical(file.native().substr(0, file.native().size() - name.size())),
                        scratch};
      if (is_in_format(at, format)) return load_as(format, at);
    }
  }
  return std::nullopt;
}

bool has_more_entries(const fs::path& folder, std::size_t most) {
  std::error_code error;
  std::size_t count = 0;
  for (auto entry = fs::directory_iterator(folder, error); entry != fs::end(entry); ++entry) {
    if (++count > most) return true;
  }
  return false;
}

// Nothing if no settings describe the folder, or the one thing that it wraps.
std::optional<Problem> load_described_folder(const Location& at) {
  const auto& [folder, scratch, number, as_plain, settings] = at;
  if (!number) {
    if (auto problem = load_described(at, false)) return problem;
  }
  const bool is_small = !has_more_entries(folder, kMostWrapperEntries);
  const std::vector<fs::path> entries = is_small ? entries_of(folder) : std::vector<fs::path>{};
  if (entries.size() == 1) {
    if (auto problem = load_described({entries.front(), scratch, number}, true)) return problem;
  }
  if (number) throw InputError(folder, "is not one FPS file", "Leave the number out.");
  // An archive often wraps the problem in one more folder. If that were read as plain cases, the
  // problem would lose its limits and scores.
  for (const fs::path& inner : entries) {
    if (!fs::is_directory(inner)) continue;
    auto problem = load_described({inner, scratch, std::nullopt, as_plain}, false);
    if (!problem) continue;
    if (std::ranges::count_if(entries,
                              [](const fs::path& entry) { return fs::is_directory(entry); }) == 1) {
      // What lies beside the inner folder may show that the whole is in another judge's format.
      CaseFiles beside;
      for (const fs::path& entry : entries) {
        if (entry != inner) beside.others.push_back(entry.filename());
      }
      if (!as_plain) check_other_files(folder, beside);
      return problem;
    }
    throw InputError(
        folder,
        fmt::format("holds the problem '{}' among other folders", inner.filename().string()),
        "Name one problem's own folder, after unpacking if need be.");
  }
  return std::nullopt;
}

// Settings that are understood always count. `as_plain` only passes over those that are not, and
// never over a fault in a gauntlet.yaml.
std::optional<Problem> load_folder(const Location& at) {
  std::vector<Diagnostic> passed_over;
  try {
    if (auto problem = load_described_folder(at)) return problem;
  } catch (const InputError& error) {
    passed_over = error.diagnostics();
    const fs::path file = passed_over.front().file;
    if (at.number || yaml_name_meant(file) == kProblemFile) throw;
    if (!at.as_plain) {
      // Many tools have a file of this name, so it may not be Hydro's or Luogu's at all.
      if (yaml_name_meant(file) == "config.yaml") {
        passed_over.back().remedy += std::string(" ") + kPlainRemedy;
      }
      throw InputError(passed_over);
    }
  }
  Problem problem = load_plain_folder(at);
  if (problem.groups.empty()) {
    if (!passed_over.empty()) throw InputError(passed_over);
    return std::nullopt;
  }
  if (!passed_over.empty()) {
    passed_over.front().remedy = "As asked, only the inputs and answers are read.";
    problem.warnings.push_back(passed_over.front());
  }
  return problem;
}

// Messages name the archive, not the folder that it was unpacked to.
std::vector<Diagnostic> placed_in(const fs::path& archive, const fs::path& folder,
                                  std::vector<Diagnostic> diagnostics) {
  for (Diagnostic& diagnostic : diagnostics) {
    diagnostic.file = replace_all(diagnostic.file, folder.native(), archive.native());
  }
  return diagnostics;
}

Problem load_archive(const Location& at) {
  const auto& [archive, scratch, number, as_plain, settings] = at;
  const std::string name =
      UniqueNames().make(is_archive(archive) ? archive_stem(archive) : archive.stem().string());
  const fs::path unpacked = new_folder_in(scratch) / name;
  fs::create_directories(unpacked);
  throw_if_refused(archive,
                   extract_archive(archive, unpacked,
                                   {.bytes = kLargestArchive, .entries = kMostArchiveEntries}));
  const std::vector<fs::path> entries = entries_of(unpacked);
  const bool wrapped = entries.size() == 1 && fs::is_directory(entries.front());
  try {
    auto problem = load_folder({wrapped ? entries.front() : unpacked, scratch, number, as_plain});
    if (!problem) throw InputError(archive, "has no cases", "Check that this is the right file.");
    problem->archive = archive;
    problem->warnings = placed_in(archive, unpacked, std::move(problem->warnings));
    return std::move(*problem);
  } catch (const InputError& error) {
    throw InputError(placed_in(archive, unpacked, error.diagnostics()));
  }
}

// Nothing if there is no sign of a problem at the path, which exists.
std::optional<Problem> load_path(Location at) {
  const fs::path given = at.path;
  if (given.filename() == kProblemFile || given.filename() == "problem.yaml") {
    at.path = fs::canonical(fs::absolute(given).parent_path());
    return load_folder(at);
  }
  if (auto problem = load_by_settings(fs::absolute(given).lexically_normal(), at.scratch)) {
    return problem;
  }
  at.path = fs::canonical(given);
  if (fs::is_directory(at.path)) return load_folder(at);
  if (is_archive(at.path) || lowercase(at.path.extension().native()) == ".kpp") {
    return load_archive(at);
  }
  return load_described(at, true);
}

// A tool's own file, but with another name or in another folder than the tool gives it.
void refuse_misplaced_settings(const fs::path& file) {
  for (const Format& format : all_formats()) {
    for (const fs::path name : format.known_by) {
      if (!file.filename().native().starts_with(name.filename().native()) &&
          (name.extension() != ".cases" || file.extension() != ".cases")) {
        continue;
      }
      throw InputError(file, fmt::format("is not where {} keeps it", format.tool),
                       fmt::format("Save it as {} in the problem's folder.", name.native()));
    }
  }
}

// A path that has a bundled problem's name wins, but never silently.
Problem load_bundled_or_namesake(const std::string& name, const fs::path& scratch, bool as_plain) {
  const fs::path bundled = fs::canonical(bundled_folder() / name);
  if (is_there(name) && fs::canonical(name) != bundled) {
    const Diagnostic notice{
        .file = name,
        .cause = "this path is taken as the problem, not the bundled problem of the same name",
        .remedy = fmt::format("Write ./{} for this one, or {} for that.", name, bundled.string())};
    try {
      if (auto problem = load_path({name, scratch, std::nullopt, as_plain})) {
        problem->warnings.push_back(notice);
        return std::move(*problem);
      }
    } catch (const InputError& error) {
      std::vector<Diagnostic> faults = error.diagnostics();
      faults.push_back(notice);
      throw InputError(faults);
    }
  }
  return load_described({bundled, scratch}, false).value();
}

}  // namespace

Problem load_problem(const std::string& name, const fs::path& scratch, bool as_plain) {
  const bool is_word = !name.empty() && !contains(name, "/") && !name.starts_with('.');
  if (is_word && is_there(bundled_folder() / name / kProblemFile)) {
    return load_bundled_or_namesake(name, scratch, as_plain);
  }
  if (!is_there(name)) {
    const std::size_t mark = name.rfind('#');
    if (const fs::path file = name.substr(0, mark); is_there(file)) {
      const std::int64_t number = parse_integer(name.substr(mark + 1)).value_or(0);
      if (auto problem = load_described({fs::canonical(file), scratch, number}, true)) {
        return std::move(*problem);
      }
      if (is_archive(file)) return load_archive({fs::canonical(file), scratch, number});
    }
    const std::vector<std::string> bundled = bundled_problems();
    throw InputError(name, "is neither a path that exists nor a bundled problem",
                     is_word && !bundled.empty() ? suggest(name, bundled) : "Check the path.");
  }
  if (auto problem = load_path({name, scratch, std::nullopt, as_plain})) return std::move(*problem);
  if (fs::is_directory(name)) {
    throw InputError(name, "has no cases",
                     "Add a gauntlet.yaml, or inputs and answers such as 1.in and 1.ans.");
  }
  refuse_misplaced_settings(name);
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

}  // namespace gauntlet::formats

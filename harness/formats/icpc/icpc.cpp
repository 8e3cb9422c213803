#include "formats/icpc/icpc.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/icpc/parts.hpp"
#include "source/litter.hpp"

namespace gauntlet::formats {
namespace {

constexpr std::size_t kLargestProgramFile = 256 * kMebibyte;
constexpr int kDeepestPackage = 32;

// The accepted submissions may set the time limit.
bool decides_grades(const fs::path& inner) {
  return !has(split_words("input_validators input_format_validators generators statement "
                          "problem_statement solution attachments input_visualizer "
                          "output_visualizer visualizers answer_validators"),
              inner.begin()->native());
}

// No link that leads out of the package is followed. It could show any file of the teacher's to a
// validator, and through it to a student.
void check_links(IcpcPackage& package) {
  std::vector<fs::path> used_links;
  for (auto entry = fs::recursive_directory_iterator(package.folder()); entry != fs::end(entry);
       ++entry) {
    const fs::path& path = entry->path();
    if (path.filename().native().starts_with('.')) {
      entry.disable_recursion_pending();
      continue;
    }
    if (entry.depth() > kDeepestPackage) {
      throw InputError(path, "is nested too deeply", "Move it up.");
    }
    if (!entry->is_symlink()) continue;
    std::error_code error;
    const fs::path target = fs::canonical(path, error);
    if (error || !is_within(target, package.folder()) || is_within(path, target)) {
      const Diagnostic fault{
          .file = path,
          .cause = "is a link that is broken, circular or leads out of the package",
          .remedy = "Replace it with a copy of what it stands for."};
      if (decides_grades(path.lexically_relative(package.folder()))) {
        package.faults.add(fault);
      } else {
        package.problem.warnings.push_back(fault);
        package.bad_links.push_back(path);
      }
    } else if (decides_grades(path.lexically_relative(package.folder()))) {
      used_links.push_back(path);
    }
  }
  // A part that decides grades may lead to the bad links of another.
  for (const fs::path& link : used_links) {
    if (package.bad_links.empty() || !fs::is_directory(link) ||
        decides_grades(fs::canonical(link).lexically_relative(package.folder()))) {
      continue;
    }
    for (const Diagnostic& fault : package.problem.warnings) package.faults.add(fault);
    break;
  }
  package.faults.throw_if_any();
}

void list_program_files(const fs::path& path, std::vector<fs::path>& files, int depth = 0) {
  if (depth > kDeepestPackage) {
    throw InputError(path, "is reached through circular links", "Remove one.");
  }
  if (fs::is_regular_file(path)) files.push_back(path);
  for (const fs::path& entry : entries_of(path)) list_program_files(entry, files, depth + 1);
}

void read_statements(IcpcPackage& package) {
  for (const char* folder : {"statement", "problem_statement"}) {
    for (const fs::path& file : entries_of(package.folder() / folder)) {
      if (package.has_bad_link(file)) continue;
      const std::vector<std::string> parts = split(file.filename().native(), '.');
      if (parts.front() != "problem" || parts.size() > 3) continue;
      if (parts.back() != "md" && parts.back() != "tex" && parts.back() != "pdf") continue;
      package.problem.statements.emplace(parts.size() == 3 ? parts[1] : "en", file);
    }
  }
}

void read_programs(IcpcPackage& package) {
  for (const char* folder : {"input_validators", "input_format_validators"}) {
    for (const fs::path& validator : programs_in(package.folder() / folder)) {
      if (package.has_bad_link(validator)) {
        package.checks.faults.push_back({.file = validator,
                                         .cause = "has a link that cannot be followed",
                                         .remedy = "Replace that link with a copy."});
      } else {
        package.checks.input_validators.push_back(package.stage(validator));
      }
    }
  }
  for (const fs::path& folder : entries_of(package.folder() / "include")) {
    if (!fs::is_directory(folder)) continue;
    // In byte order, "cpp" comes before "cppgmp" and so keeps its place.
    const std::string language = language_of_code(folder.filename());
    package.problem.provide.emplace(language, std::vector{package.stage(folder)});
    if (language != kAnyLanguage) package.problem.optional_languages.push_back(language);
  }
}

bool matches_wildcards(std::string_view pattern, std::string_view name) {
  const std::vector<std::string> pieces = split(pattern, '*');
  if (pieces.size() == 1) return pattern == name;
  if (!name.starts_with(pieces.front())) return false;
  name.remove_prefix(pieces.front().size());
  for (std::size_t i = 1; i + 1 < pieces.size(); ++i) {
    const std::size_t at = name.find(pieces[i]);
    if (at == std::string_view::npos) return false;
    name.remove_prefix(at + pieces[i].size());
  }
  return name.ends_with(pieces.back());
}

std::vector<std::string> expand_braces(std::string_view glob) {
  constexpr std::size_t kMostSteps = 10000;
  std::vector<std::string> pending{std::string(glob)};
  std::vector<std::string> expanded;
  for (std::size_t step = 0; !pending.empty(); ++step) {
    if (step + pending.size() > kMostSteps) {
      throw InputError("submissions.yaml", "a glob has too many alternatives", "Use * instead.");
    }
    const std::string next = std::move(pending.back());
    pending.pop_back();
    const std::size_t close = next.find('}');
    const std::size_t open = close == std::string::npos ? close : next.rfind('{', close);
    if (open == std::string::npos) {
      expanded.push_back(next);
      continue;
    }
    for (const std::string& choice : split(next.substr(open + 1, close - open - 1), ',')) {
      pending.push_back(std::string(next).replace(open, close - open + 1, choice));
    }
  }
  return expanded;
}

bool is_icpc_package(const fs::path& folder) {
  return is_there(folder / "problem.yaml") ||
         (is_there(folder / "domjudge-problem.ini") && is_there(folder / "data"));
}

// Programs that hold constants or links are copied to a new folder in `scratch`.
IcpcPackage read_package(const fs::path& folder, const fs::path& scratch) {
  IcpcPackage package{.problem = problem_in(fs::canonical(folder), folder), .scratch = scratch};
  check_links(package);
  read_icpc_settings(package);
  read_statements(package);
  package.faults.attempt([&] { read_programs(package); });
  package.faults.attempt([&] { read_icpc_groups(package, read_icpc_data(package)); });
  package.faults.attempt([&] { read_icpc_submissions(package); });
  package.faults.throw_if_any();
  return package;
}

}  // namespace

Format icpc_format() {
  return {.name = "icpc",
          .recognises = is_icpc_package,
          .read = [](const Location& at) { return read_package(at.path, at.scratch).problem; },
          .write = [](const ExportJob& job) { write_icpc(job, false); },
          .readers =
              "BAPCtools reads it if it is pass-fail, but not if it has scores. For problemtools "
              "and Kattis, use --format icpc-legacy."};
}

// The row above reads every version.
Format icpc_legacy_format() {
  return {
      .name = "icpc-legacy",
      .write = [](const ExportJob& job) { write_icpc(job, true); },
      .readers =
          "problemtools and Kattis read it. DOMjudge and BAPCtools read it if it is pass-fail."};
}

std::optional<PackageChecks> package_checks_of(const Problem& problem, const fs::path& scratch) {
  if (problem.format != icpc_format().name) return std::nullopt;
  return read_package(problem.folder, scratch).checks;
}

void IcpcPackage::warn(const fs::path& file, std::string cause, std::string remedy) {
  problem.warnings.push_back(
      {.file = file, .cause = std::move(cause), .remedy = std::move(remedy)});
}

void IcpcPackage::warn_obsolete(const Setting& setting) {
  problem.warnings.push_back(setting.diagnostic(
      fmt::format("'{}' is obsolete in this version of the format", setting.key()),
      "It is read as in the version that had it."));
}

bool IcpcPackage::has_bad_link(const fs::path& part) const {
  std::error_code broken;
  const fs::path real = fs::canonical(part, broken);
  return std::ranges::any_of(bad_links, [&](const fs::path& link) {
    return is_within(link, part) || is_within(part, link) || (!broken && is_within(link, real));
  });
}

std::string IcpcPackage::with_constants(std::string_view text) const {
  std::string filled;
  for (std::size_t close = 0; (close = text.find("}}")) != std::string_view::npos;) {
    const std::string_view start = text.substr(0, close + 2);
    const std::size_t open = std::min(start.rfind("{{"), close);
    const auto constant = constants.find(std::string(start.substr(open)));
    filled += start.substr(0, open);
    filled += constant == constants.end() ? start.substr(open) : constant->second;
    text.remove_prefix(start.size());
  }
  return filled.append(text);
}

fs::path IcpcPackage::stage(const fs::path& program) const {
  std::vector<fs::path> files;
  list_program_files(program, files);
  const bool as_it_is = std::ranges::all_of(files, [&](const fs::path& file) {
    if (fs::canonical(file) != file) return false;
    if (constants.empty()) return true;
    const std::string text = read_user_file(file, kLargestProgramFile);
    return with_constants(text) == text;
  });
  if (as_it_is) return program;
  const fs::path copy = new_folder_in(scratch);
  for (const fs::path& file : files) {
    const fs::path target = copy / file.lexically_relative(program.parent_path());
    write_file(target, with_constants(read_user_file(file, kLargestProgramFile)));
    fs::permissions(target, fs::status(file).permissions());
  }
  return copy / program.filename();
}

std::vector<fs::path> programs_in(const fs::path& folder) {
  std::vector<fs::path> programs = entries_of(folder);
  std::erase_if(programs, [](const fs::path& file) {
    return lowercase(file.stem().native()) == "readme" || file.extension() == ".template" ||
           source::is_litter(file.filename().native());
  });
  return programs;
}

std::string language_of_code(const std::string& code) {
  if (code == "python3" || code == "python3numpy") return "python";
  if (code == "cgmp") return "c";
  if (code == "cppgmp") return "cpp";
  return code == "javaalgs4" ? "java" : code;
}

bool matches_glob(std::string_view glob, std::string_view path) {
  const std::vector<std::string> names = split(path, '/');
  return std::ranges::any_of(expand_braces(glob), [&](const std::string& choice) {
    std::vector<std::string> patterns = split(choice, '/');
    if (patterns.back().empty()) patterns.pop_back();
    return patterns.size() <= names.size() &&
           std::equal(patterns.begin(), patterns.end(), names.begin(), matches_wildcards);
  });
}

bool applies_to(const Expectation& expected, const PackageCase& data) {
  return expected.cases.empty() || matches_glob(expected.cases, data.test.name);
}

}  // namespace gauntlet::formats

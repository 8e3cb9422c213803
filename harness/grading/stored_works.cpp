#include "grading/stored_works.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include "grading/class_folder.hpp"
#include "grading/graded_sources.hpp"
#include "grading/starter_copies.hpp"
#include "render/yaml_report.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::grading {
namespace {

using similarity::CodeFile;

// Reads the code in a folder, up to a limit.
struct CodeReader {
  const std::vector<source::Language>* languages;
  std::vector<std::string> encodings;

  // If no file is named like code, every text is taken for code in `language`.
  std::vector<CodeFile> read(const fs::path& folder, const std::string& language) const {
    if (!fs::is_directory(folder)) return {};
    const std::vector<fs::path> names = files_below(folder);
    const bool has_code = std::ranges::any_of(
        names, [&](const fs::path& name) { return family_of(name).has_value(); });
    const source::Language* const stated = source::language_named(*languages, language);
    std::vector<CodeFile> files;
    std::size_t room = kMebibyte / 2;
    for (const fs::path& name : names) {
      const std::optional<source::Family> family = family_of(name);
      if (room == 0 || (has_code ? !family : stated == nullptr)) continue;
      const std::string bytes = read_file_start(folder / name, room);
      room -= bytes.size();
      if (auto text = source_text(bytes, encodings)) {
        files.push_back({name, std::move(*text), family ? *family : stated->family});
      }
    }
    return files;
  }

  std::optional<source::Family> family_of(const fs::path& name) const {
    if (const auto* const language = source::language_of_file(*languages, name)) {
      return language->family;
    }
    return source::is_c_header(name) ? std::optional(source::Family::cpp) : std::nullopt;
  }
};

struct GradedClass {
  fs::path folder;
  const Report& report;
  const ClassRecord& course;
  std::string earlier_name;
};

void add_works(const GradedClass& graded, std::size_t index,
               const std::vector<source::Language>& languages, StoredWorks& stored) {
  const CodeReader reader{&languages, graded.course.encodings};
  const ClassProblem& problem = graded.course.problems[index];
  for (similarity::Work& work : similarity::works_in(graded.report, graded.course, index)) {
    work.earlier_class = graded.earlier_name;
    work.read =
        [reader, language = work.language,
         folder = sources_folder(graded.folder, problem, {.folder = work.authors.front().folder})] {
          return reader.read(folder, language);
        };
    stored.works.push_back(std::move(work));
  }
  for (CodeFile& file : reader.read(starter_folder(graded.folder, problem.name), "")) {
    const bool is_new = std::ranges::count(stored.starter, file.text, &CodeFile::text) == 0;
    if (is_new) stored.starter.push_back(std::move(file));
  }
}

fs::path without_last_slash(const fs::path& folder) {
  const fs::path normal = folder.lexically_normal();
  return normal.has_filename() ? normal : normal.parent_path();
}

// Many classes are graded into a folder called "graded", so the name has the folder above it too.
std::string name_of_class(const fs::path& folder, const std::set<fs::path>& all) {
  const auto short_name = [](const fs::path& path) {
    return path.parent_path().filename() / path.filename();
  };
  return std::ranges::count(all, short_name(folder), short_name) > 1 ? folder : short_name(folder);
}

Report load_earlier(const fs::path& earlier, const fs::path& own_folder) {
  std::error_code absent;
  if (fs::equivalent(earlier, own_folder, absent)) {
    throw InputError(earlier, "it is this class's own folder", "Remove it from 'earlier'.");
  }
  const std::string remedy = "Under 'earlier', name the --out folder of that class.";
  if (!fs::is_regular_file(earlier / "report.yaml", absent)) {
    throw InputError(earlier,
                     fs::exists(earlier, absent) ? "it has no report.yaml" : "it does not exist",
                     remedy);
  }
  Report report = render::load_report(earlier / "report.yaml");
  if (!report.course) throw InputError(earlier, "it is not a graded class", remedy);
  if (!fs::is_directory(earlier / "sources")) {
    throw InputError(earlier, "it has no sources/, which older versions of Gauntlet did not write",
                     "Grade that class's download again with this version.");
  }
  return report;
}

// A class's only problem may have been renamed since.
std::optional<std::size_t> same_problem_in(const ClassRecord& earlier, const ClassRecord& course,
                                           std::size_t problem) {
  if (earlier.problems.size() == 1 && course.problems.size() == 1) return 0;
  const auto found =
      std::ranges::find(earlier.problems, course.problems[problem].name, &ClassProblem::name);
  if (found == earlier.problems.end()) return std::nullopt;
  return static_cast<std::size_t>(found - earlier.problems.begin());
}

}  // namespace

std::vector<StoredWorks> stored_works(const fs::path& folder, const Report& report,
                                      const ClassRecord& course,
                                      const std::vector<source::Language>& languages,
                                      std::vector<Notice>& notices) {
  std::vector<StoredWorks> all(course.problems.size());
  for (std::size_t i = 0; i < all.size(); ++i) {
    add_works({folder, report, course}, i, languages, all[i]);
  }
  std::set<fs::path> folders;
  for (const std::string& earlier : course.earlier) folders.insert(without_last_slash(earlier));
  for (const fs::path& earlier : folders) {
    const auto leave_out = [&](const std::string& cause, const std::string& remedy) {
      notices.push_back({.text = fmt::format("The earlier class '{}' was not compared: {}",
                                             earlier.native(), excerpt(cause, 300)),
                         .remedy = remedy});
    };
    try {
      const Report past = load_earlier(earlier, folder);
      std::vector<std::string> unmatched;
      for (std::size_t i = 0; i < all.size(); ++i) {
        if (const auto problem = same_problem_in(*past.course, course, i)) {
          add_works({earlier, past, *past.course, name_of_class(earlier, folders)}, *problem,
                    languages, all[i]);
        } else {
          unmatched.push_back(course.problems[i].name);
        }
      }
      if (unmatched.size() < all.size()) continue;
      leave_out("it has no problem called " + join(unmatched, " or "),
                "Give a problem the same name in both assignments.");
    } catch (const InputError& error) {
      leave_out(error.diagnostics().front().cause, error.diagnostics().front().remedy);
    }
  }
  return all;
}

}  // namespace gauntlet::grading

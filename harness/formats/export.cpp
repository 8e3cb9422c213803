#include "formats/export.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "formats/native/problem_file.hpp"
#include "formats/writers.hpp"
#include "source/sources.hpp"
#include "support/archive/zip.hpp"
#include "support/yaml/writer.hpp"

namespace gauntlet::formats {
namespace {

bool names_archive(const fs::path& out) {
  const std::string ending = lowercase(out.extension().native());
  return ending == ".zip" || ending == ".kpp";
}

void check_export_target(const Problem& problem, const fs::path& out) {
  if (fs::exists(out) && (names_archive(out) || !fs::is_directory(out) || !fs::is_empty(out))) {
    throw InputError(out, "is there already", "Name a new or empty folder.");
  }
  if (is_within(out, problem.folder) && fs::is_directory(problem.file)) {
    throw InputError(out, "lies in the problem, and would become part of its cases",
                     "Name a folder outside it.");
  }
}

void move_into_place(const fs::path& folder, const fs::path& out) {
  if (names_archive(out)) return write_zip(out, zip_entries_of(folder));
  if (!fs::exists(out)) return fs::rename(folder, out);
  // Renaming over it would strand a shell that stands in it.
  const std::vector<fs::path> entries(fs::directory_iterator(folder), {});
  for (const fs::path& entry : entries) fs::rename(entry, out / entry.filename());
}

}  // namespace

ExportLosses export_problem(const Problem& problem, const std::function<Suite()>& build,
                            ExportFormat format, const fs::path& out) {
  fs::path target = fs::weakly_canonical(fs::absolute(out));
  if (!target.has_filename()) target = target.parent_path();
  check_export_target(problem, target);
  const bool copies = format == ExportFormat::gauntlet && problem.file.filename() == kProblemFile;
  const Suite suite = copies ? Suite{} : build();

  fs::create_directories(target.parent_path());
  const TempDir partial(fs::exists(target) ? target : target.parent_path());
  ExportLosses losses;
  const ExportJob job{suite, partial.path() / "problem", losses};
  if (copies) {
    copy_gauntlet(problem, job.folder);
  } else if (format == ExportFormat::gauntlet) {
    write_gauntlet(job);
  } else if (format == ExportFormat::flat) {
    write_flat(job);
  } else {
    write_icpc(job, format == ExportFormat::icpc_legacy);
  }
  move_into_place(job.folder, target);
  return losses;
}

void ExportJob::lose(const std::string& what) const {
  if (!has(losses, what)) losses.push_back(what);
}

fs::path copy_program(const fs::path& program, const fs::path& folder) {
  const source::Sources sources = source::read_trusted_sources(program);
  const bool is_single = !sources.main.empty() && sources.files.size() == 1;
  const std::string stem = portable_name(program.stem().native());
  const std::string ending = is_single ? program.extension().string() : "";
  const auto is_taken = [&](const std::string& name) {
    std::error_code none_yet;
    return std::ranges::any_of(fs::directory_iterator(folder, none_yet),
                               [&](const fs::path& other) { return other.stem() == name; });
  };
  // The format knows a program by its name without the ending.
  std::string name = stem;
  if (is_taken(name) && !ending.empty()) name += "_" + ending.substr(1);
  for (int copy = 2; is_taken(name); ++copy) name = fmt::format("{}_{}", stem, copy);

  // A Java file has to keep its name.
  const bool as_file = is_single && (ending != ".java" || name == program.stem());
  fs::path target = folder / (as_file ? name + ending : name);
  for (const auto& [file, bytes] : sources.files) {
    const fs::path copy = as_file ? target : target / file;
    write_file(copy, bytes);
    if (file == "build" || file == "run") fs::permissions(copy, static_cast<fs::perms>(0755));
  }
  return target;
}

std::string portable_name(std::string_view name) {
  std::string portable(name);
  std::ranges::replace_if(
      portable, [](unsigned char c) { return std::isalnum(c) == 0 && c != '-'; }, '_');
  return portable.empty() || portable.front() == '-' ? "_" + portable : portable;
}

Scoring plain_scoring(const Problem& problem, const Group& group) {
  const bool all_or_nothing =
      group.scoring == Scoring::min || group.on_failure == OnFailure::forfeit;
  return all_or_nothing && !problem.checker ? Scoring::pass_fail : group.scoring;
}

std::string yaml_list(const std::vector<std::string>& words) {
  std::vector<std::string> quoted(words.size());
  std::ranges::transform(words, quoted.begin(), yaml_string);
  return "[" + join(quoted, ", ") + "]";
}

}  // namespace gauntlet::formats

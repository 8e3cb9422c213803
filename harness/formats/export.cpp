#include "formats/export.hpp"

#include <algorithm>

#include "formats/contest_part.hpp"
#include "formats/native/problem_file.hpp"
#include "formats/native/problem_writer.hpp"

#include "support/archive/zip.hpp"
#include "support/text.hpp"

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
  // The folder exists, and a shell may stand in it, so it is filled and not replaced.
  const std::vector<fs::path> entries(fs::directory_iterator(folder), {});
  for (const fs::path& entry : entries) fs::rename(entry, out / entry.filename());
}

}  // namespace

std::vector<std::string> export_formats() {
  std::vector<std::string> names;
  for (const Format& format : all_formats()) {
    if (format.write != nullptr) names.push_back(format.name);
  }
  return names;
}

std::string readers_of(const std::string& format) {
  return std::ranges::find(all_formats(), format, &Format::name)->readers;
}

ExportLosses export_problem(const Problem& problem, const std::function<Problem()>& build,
                            const std::string& format, const fs::path& out) {
  fs::path target = fs::weakly_canonical(fs::absolute(out));
  if (!target.has_filename()) target = target.parent_path();
  check_export_target(problem, target);
  const bool copies = format == kNativeFormat && problem.format == kNativeFormat;
  ExportLosses losses;
  Problem built = copies ? Problem{} : build();
  if (format != kNativeFormat) built = contest_part(std::move(built), losses);

  fs::create_directories(target.parent_path());
  const TempDir partial(fs::exists(target) ? target : target.parent_path());
  const ExportJob job{built, partial.path() / "problem", partial.path(), losses};
  if (copies) {
    copy_problem_folder(problem, job.folder);
  } else {
    std::ranges::find(all_formats(), format, &Format::name)->write(job);
  }
  move_into_place(job.folder, target);
  return losses;
}

}  // namespace gauntlet::formats

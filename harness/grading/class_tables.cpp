#include "grading/class_tables.hpp"

#include <algorithm>
#include <vector>

#include "grading/gradebook.hpp"
#include "grading/lms/lms.hpp"
#include "render/output_kinds.hpp"
#include "support/error.hpp"

namespace gauntlet::grading {
namespace {

constexpr const char* kGradebookFile = "gradebook.csv";
constexpr const char* kPartialScoresFile = "partial-scores.csv";

// The file to upload has the columns of an LMS's export. It differs from the export in its byte
// order mark, line ends and quotes, which are exactly those of to_csv.
bool is_upload_file(const fs::path& file) {
  try {
    const Csv csv = load_csv(file, {});
    std::vector<std::vector<std::string>> rows(csv.rows.size());
    std::ranges::transform(csv.rows, rows.begin(), &CsvRow::cells);
    return !rows.empty() && has_content(file, to_csv(rows, csv.separator)) &&
           std::ranges::any_of(lms_table(), [&](const Lms& lms) {
             return lms.read_roster != nullptr && lms.read_roster(csv, file, {});
           });
  } catch (const InputError&) {
    return false;
  }
}

Output score_table(const fs::path& folder, const std::string& name,
                   const std::set<fs::path>& inputs) {
  return {folder / name, render::gradebook_output(), inputs};
}

Output upload_file(const fs::path& folder, const Lms& lms, const std::set<fs::path>& inputs) {
  return {folder / lms.upload_file, upload_output(), inputs};
}

}  // namespace

void mark_partial(ClassRecord& course) {
  course.partial = true;
  course.title += " (some cases only)";
  course.notices.insert(
      course.notices.begin(),
      {.text = "Only some of the cases were run, so these scores are not final. There is no "
               "gradebook and no file to upload",
       .remedy = "For final grades, grade again without --group and --case."});
}

std::string score_table_name(const ClassRecord& course) {
  return course.partial ? kPartialScoresFile : kGradebookFile;
}

bool has_upload_file(const ClassRecord& course) {
  return course.sheet && !course.partial && course.shard.count == 1;
}

OutputKind upload_output() { return {"file to upload", is_upload_file}; }

void check_class_tables(const fs::path& folder, const ClassRecord& course,
                        const std::set<fs::path>& inputs) {
  score_table(folder, score_table_name(course), inputs);
  if (course.sheet && has_upload_file(course)) {
    upload_file(folder, find_lms(course.sheet->lms), inputs);
  }
}

void write_class_tables(const fs::path& folder, const Report& report, const ClassRecord& course,
                        const std::set<fs::path>& inputs) {
  score_table(folder, score_table_name(course), inputs).write(gradebook_csv(report, course));
  // A file that Gauntlet did not write gives an InputError here, and so it stays.
  Diagnostics kept;
  kept.attempt([&] {
    score_table(folder, course.partial ? kGradebookFile : kPartialScoresFile, inputs).remove();
  });
  for (const Lms& lms : lms_table()) {
    if (course.sheet && course.sheet->lms == lms.name && has_upload_file(course)) {
      upload_file(folder, lms, inputs).write(lms_import_csv(course, *course.sheet));
    } else if (!lms.upload_file.empty()) {
      kept.attempt([&] { upload_file(folder, lms, inputs).remove(); });
    }
  }
}

}  // namespace gauntlet::grading

#include "render/yaml_report.hpp"

#include <fmt/core.h>

#include "support/printable.hpp"
#include "support/yaml/records.hpp"

namespace gauntlet::render {
namespace {

constexpr std::string_view kReportFormat = "gauntlet/1";
constexpr std::size_t kLargestReport = 512 * kMebibyte;

void check_format(const Setting& document, const std::string& file_name) {
  const Setting* const format = document.is_map() ? document.find("format") : nullptr;
  if (format == nullptr) {
    throw InputError(file_name, "is not a report: it has no 'format' key",
                     "Name a file written by --report, or the report.yaml of a graded class.");
  }
  if (format->text() == kReportFormat) return;
  format->fail(fmt::format("its format is '{}', but this version of Gauntlet reads '{}'",
                           excerpt(format->text(), 60), kReportFormat),
               "Name a report of judge, stress, grade or ci; or update Gauntlet.");
}

bool matches_results(const ClassRecord& course, const std::vector<Result>& results) {
  if (results.size() != course.students.size() * course.problems.size()) return false;
  auto result = results.begin();
  for (const Student& student : course.students) {
    if (course.sheet && student.sheet_row >= course.sheet->rows.size()) return false;
    for (const ClassProblem& problem : course.problems) {
      if (result->student != student.id || result->problem != problem.name) return false;
      ++result;
    }
  }
  return true;
}

// Refuses values that have the right type, but would be unsafe as a path or an index.
void check_class(const Setting& map, const ClassRecord& course,
                 const std::vector<Result>& results) {
  map.at("shard").integer(1, map.at("shards").integer(1));
  for (std::size_t i = 0; i < course.students.size(); ++i) {
    const Setting& folder = map.at("students").items()[i].at("folder");
    if (folder.text().empty() || folder.text().starts_with('.') || contains(folder.text(), "/")) {
      folder.fail("'folder' must be a plain name", "Grade the class again.");
    }
  }
  for (std::size_t i = 0; course.sheet && i < course.sheet->rows.size(); ++i) {
    if (course.sheet->rows[i].size() > course.sheet->grade_column) continue;
    const Setting& row = map.at("sheet").at("rows").items()[i];
    row.fail("this row has no cell for the grade", "Grade the class again.");
  }
  if (!matches_results(course, results)) {
    map.fail("the students and problems listed here are not those of 'results'",
             "Grade the class again. To change a score, add an override to the assignment.");
  }
}

}  // namespace

std::string to_yaml(const Report& report) { return yaml_document(kReportFormat, report); }

Report parse_report(std::string_view yaml, const std::string& file_name) {
  Report report;
  // The results are converted one by one while the file is parsed, which saves memory. A fault in
  // them is reported later, because a wrong format is the more useful message.
  Diagnostics first_fault;
  const auto add_result = [&](const Setting& item) {
    if (!first_fault.empty()) return;
    first_fault.attempt([&] { FieldReader::read(item, report.results.emplace_back()); });
  };
  const Setting document = Setting::parse(yaml, file_name, {"results", add_result});
  check_format(document, file_name);
  first_fault.throw_if_any();
  FieldReader::read(document, report);
  if (report.course) check_class(document.at("class"), *report.course, report.results);
  return report;
}

Report load_report(const fs::path& file) {
  return parse_report(read_user_file(file, kLargestReport), file);
}

}  // namespace gauntlet::render

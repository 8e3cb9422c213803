#include "grading/gradebook.hpp"

#include <algorithm>
#include <utility>

#include "grading/enrolment/enrol.hpp"
#include "grading/intake/roster.hpp"
#include "grading/lms/lms.hpp"
#include "model/totals.hpp"
#include "render/class_words.hpp"
#include "support/encoding/unicode.hpp"
#include "support/html.hpp"
#include "support/printable.hpp"
#include "support/tables/csv.hpp"
#include "support/tables/numbers.hpp"

namespace gauntlet::grading {
namespace {

std::string score_cell(std::optional<double> score) {
  return score ? format_number(*score, 6) : "";
}

bool is_excused(std::string_view lms_grade) { return lowercase(trim(lms_grade)) == "ex"; }

// Writes a comment as HTML that shows the same text, and that no spreadsheet takes for a formula.
std::string comment_cell(const std::string& comment) {
  const std::string html = replace_all(as_html_text(printable(comment)), "\n", "<br>");
  return is_written_as_it_is(html) ? html : "<p>" + html + "</p>";
}

}  // namespace

std::string gradebook_csv(const Report& report, const ClassRecord& course) {
  std::vector<std::string> header = {"student", "name"};
  for (const ClassProblem& problem : course.problems) header.push_back(problem.name);
  header.insert(header.end(), {"total", "max_total", "raw_total", "penalty", "remarks"});
  for (const Mark& mark : course.marks) header.push_back(mark.name);
  const bool has_adjustments = std::ranges::any_of(
      course.students, [](const Student& student) { return !student.adjustments.empty(); });
  const bool has_comments = std::ranges::any_of(
      course.students, [](const Student& student) { return !student.comment.empty(); });
  if (has_adjustments) header.emplace_back("adjustment");
  if (has_comments) header.emplace_back("comment");
  std::vector<std::vector<std::string>> rows = {std::move(header)};
  for (std::size_t i = 0; i < course.students.size(); ++i) {
    const Student& student = course.students[i];
    const auto results = results_of(report, course, i);
    std::vector<std::string>& row = rows.emplace_back();
    row = {student.id, student.name};
    for (const Result& result : results) row.push_back(score_cell(result.grade.score()));
    row.insert(row.end(), {score_cell(student.total), score_cell(course.max_total),
                           score_cell(student.raw_total),
                           score_cell(total_grade(course.problems, results, student).penalty()),
                           render::remarks_on(student, results)});
    for (const Mark& mark : student.marks) {
      row.push_back(mark.given ? score_cell(mark_grade(mark).score()) : "");
    }
    if (has_adjustments) row.push_back(score_cell(sum_of_adjustments(student)));
    if (has_comments) row.push_back(student.comment);
  }
  return to_csv(rows);
}

void doubt_lms_grade(const ClassRecord& course, std::span<const Result> results, Student& student) {
  if (!course.sheet || !student.sheet_row) return;
  const auto is_set = [](const Result& result) { return !result.grading.override_reason.empty(); };
  const bool has_override =
      !student.override_reason.empty() || std::ranges::any_of(results, is_set);
  if (course.sheet->by_teams && !student.handed_in_as.empty() &&
      (has_override || !student.adjustments.empty())) {
    unsettle(student,
             {.text = std::string(has_override ? "Their override" : "Their adjustment") +
                      " would go to their whole team, so the file to upload has no row for it",
              .remedy = "Enter the grades of this team in the LMS."});
  }
  if (course.sheet->by_teams && student.handed_in_as.empty() &&
      (std::ranges::any_of(student.marks,
                           [](const Mark& mark) { return mark.given.has_value(); }) ||
       !student.adjustments.empty())) {
    unsettle(student,
             {.text = "Their own marks and adjustments are not uploaded, since they get the grade "
                      "of the member that the LMS names for their team",
              .remedy =
                  "Where a member's marks differ from that member's, enter the grade in the LMS."});
  }
  if (!student.override_reason.empty()) return;
  const auto doubt = [&](std::string text) {
    unsettle(student, {.text = std::move(text), .remedy = "To give a grade, add an override."});
  };
  const bool is_extra_credit = student.raw_total <= course.max_total + 1e-6 &&
                               find_lms(course.sheet->lms).takes_extra_credit;
  if (student.total > course.max_total + 1e-6 && !is_extra_credit) {
    return doubt("The total is above the maximum, so it cannot be scaled for the LMS");
  }

  const auto is_absent = [](const Result& result) {
    return result.verdict == Verdict::MISSING && result.grading.override_reason.empty();
  };
  const std::string grade(
      trim(course.sheet->rows.at(*student.sheet_row).at(course.sheet->grade_column)));
  const auto number = parse_local_number(grade);
  const bool has_grade =
      number ? number->value != 0 : !fold_to_letters(grade).empty() && !is_excused(grade);
  if (has_grade && std::ranges::all_of(results, is_absent)) {
    doubt("The LMS has the grade " + excerpt(grade, 40) + " for them, which the import file keeps");
  }
}

std::string lms_import_csv(const ClassRecord& course, const LmsSheet& sheet) {
  std::vector<std::vector<std::string>> rows = sheet.rows;
  for (const Student& student : course.students) {
    if (!student.sheet_row) continue;
    std::vector<std::string>& row = rows.at(*student.sheet_row);
    std::string& cell = row.at(sheet.grade_column);
    // An override for a teammate, too, would replace the grade of the whole team.
    const bool is_teammate = sheet.by_teams && student.handed_in_as.empty();
    if (student.total && !student.unsettled && !is_excused(cell) && !is_teammate) {
      cell = sheet_number(sheet, lms_points(course, sheet, *student.total));
      if (sheet.comment_column && !student.comment.empty()) {
        row.at(*sheet.comment_column) = comment_cell(student.comment);
      }
    } else if (sheet.by_teams) {
      // An old grade would go to the whole team, and an empty cell would clear the team's grade.
      row.clear();
    }
  }
  std::erase(rows, std::vector<std::string>());
  return to_csv(rows, sheet.separator);
}

}  // namespace gauntlet::grading

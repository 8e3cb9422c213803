// Canvas's gradebook and Moodle's worksheet are rosters, and the forms that grades go back in.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "grading/intake/columns.hpp"
#include "grading/intake/words.hpp"
#include "support/encoding/unicode.hpp"
#include "support/error.hpp"
#include "support/tables/times.hpp"
#include "support/text.hpp"

namespace gauntlet::grading {
namespace {

std::optional<double> parse_points(const std::string& text) {
  const auto points = parse_number(replace_all(fold(text), ",", "."));
  return points && *points > 0 ? points : std::nullopt;
}

// "Lab 1 (5501)" gives "Lab 1". Nothing for a column that is not an assignment's.
std::optional<std::string> assignment_title(const std::string& title) {
  const std::string header = replace_all(replace_all(title, "（", "("), "）", ")");
  const std::size_t bracket = header.rfind(" (");
  if (bracket == std::string::npos || !header.ends_with(')')) return std::nullopt;
  if (!parse_integer(header.substr(bracket + 2, header.size() - bracket - 3))) return std::nullopt;
  return header.substr(0, bracket);
}

bool is_canvas_student(const CsvRow& row) { return !cell_of(row, 1).empty(); }

bool has_no_grades(const Csv& csv, std::size_t column) {
  return std::none_of(csv.rows.begin() + 1, csv.rows.end(), [&](const CsvRow& row) {
    return is_canvas_student(row) && !cell_of(row, column).empty();
  });
}

ColumnIndex find_canvas_column(const Csv& csv, const GradeColumn& wanted, Roster& roster) {
  const CsvRow& header = csv.rows.front();
  std::vector<std::size_t> assignments;
  std::vector<std::size_t> fitting;
  std::vector<std::string> titles;
  for (std::size_t i = 2; i < header.cells.size(); ++i) {
    const std::string text = cell_of(header, i);
    const auto title = assignment_title(text);
    if (fold(text) == fold(wanted.title) || (title && fold(*title) == fold(wanted.title))) {
      fitting.push_back(i);
    }
    if (!title) continue;
    assignments.push_back(i);
    titles.push_back(text);
  }
  if (fitting.size() == 1) return fitting.front();
  if (wanted.must_exist || !fitting.empty()) {
    throw InputError(
        roster.file,
        fmt::format("has {} named '{}'", plural(fitting.size(), "column"), wanted.title),
        "Set 'lms_column' in the assignment. " + suggest(wanted.title, titles));
  }
  const bool sole = assignments.size() == 1 && has_no_grades(csv, assignments.front());
  roster.notices.push_back(
      {.text = fmt::format("The Canvas gradebook has no column '{}', so the grades go in {}",
                           wanted.title, sole ? "'" + titles.front() + "'" : "a new one"),
       .remedy = "To choose the column, set 'lms_column' in the assignment."});
  return sole ? ColumnIndex(assignments.front()) : std::nullopt;
}

// Only who the row is about, and this assignment: importing then cannot touch another grade.
std::vector<std::string> canvas_row(const CsvRow& row, std::size_t section, std::string grade) {
  std::vector<std::string> cells = row.cells;
  cells.resize(section + 1);
  cells.push_back(std::move(grade));
  return cells;
}

// "Participant 73", in any language, gives "73".
std::string participant_number(const std::string& identifier) {
  const std::string text = fold(identifier);
  const std::size_t last = text.find_last_not_of("0123456789");
  return last == std::string::npos ? "" : text.substr(last + 1);
}

// Titles follow the teacher's language, so the maximum is also known by being in every row.
ColumnIndex find_moodle_maximum(const Csv& csv) {
  if (const ColumnIndex titled = find_column(csv.rows.front(), {"maximumgrade"})) return titled;
  for (std::size_t i = csv.rows.front().cells.size(); i-- > 3;) {
    const std::string first = cell_of(csv.rows[1], i);
    const auto is_same = [&](const CsvRow& row) { return cell_of(row, i) == first; };
    if (parse_points(first) && std::all_of(csv.rows.begin() + 1, csv.rows.end(), is_same)) return i;
  }
  return std::nullopt;
}

// The worksheet's last titles with brackets are "Last modified (submission)" and "… (grade)".
std::vector<std::size_t> bracketed_columns(const CsvRow& header) {
  std::vector<std::size_t> columns;
  for (std::size_t i = 0; i < header.cells.size(); ++i) {
    if (fold(cell_of(header, i)).ends_with(')')) columns.push_back(i);
  }
  return columns;
}

// The header and the rows of participants, without any that a teacher has added.
Csv participants_of(Csv csv) {
  csv.rows.erase(
      std::remove_if(csv.rows.begin() + 1, csv.rows.end(),
                     [](const CsvRow& row) { return participant_number(cell_of(row, 0)).empty(); }),
      csv.rows.end());
  return csv;
}

// In any language, two titles end with a bracket.
bool is_worksheet(const Csv& csv) {
  if (csv.rows.size() < 2) return false;
  const std::size_t bracketed = bracketed_columns(csv.rows.front()).size();
  return find_column(csv.rows.front(), {"lastmodifiedgrade"}) || bracketed > 1;
}

// A teacher's own list may have the columns Student, ID and Section too.
bool has_canvas_marks(const Csv& csv) {
  const CsvRow& header = csv.rows.front();
  const auto is_assignment = [](const std::string& title) {
    return assignment_title(title).has_value();
  };
  const auto is_points = [](const CsvRow& row) {
    return fold_to_letters(cell_of(row, 0)) == "pointspossible";
  };
  return find_column(header, {"sisuserid", "sisloginid"}) ||
         std::any_of(header.cells.begin(), header.cells.end(), is_assignment) ||
         std::any_of(csv.rows.begin(), csv.rows.end(), is_points);
}

// The row of maximums is the one that has a number but no student. Empty if there is none.
std::string stated_points(const Csv& csv, ColumnIndex grade) {
  for (const CsvRow& row : csv.rows) {
    if (!is_canvas_student(row) && parse_points(cell_of(row, grade))) return cell_of(row, grade);
  }
  return "";
}

// Canvas can export the names in two columns. Its usual one is known to import again.
Csv with_names_joined(Csv csv) {
  const CsvRow& header = csv.rows.front();
  if (find_column(header, {"lastname"}) != 0 || find_column(header, {"firstname"}) != 1) return csv;
  for (CsvRow& row : csv.rows) {
    if (row.cells.size() < 2) continue;
    if (!cell_of(row, 1).empty()) row.cells[0] += ", " + row.cells[1];
    row.cells.erase(row.cells.begin() + 1);
  }
  csv.rows.front().cells[0] = "Student";
  return csv;
}

// In any language, the only date in a status is that of "Extension granted until: …".
std::string extension_in(const std::string& status) {
  for (const std::string& part :
       split(replace_all(replace_all(status, "：", ": "), " - ", "\n"), '\n')) {
    const std::size_t colon = part.find(": ");
    const std::vector<Word> words = words_of(part);
    const bool has_year = std::any_of(words.begin(), words.end(), [](const Word& word) {
      return word.letters.size() == 4 && word.letters.starts_with("20");
    });
    if (has_year && colon != std::string::npos) return part.substr(colon + 2);
  }
  return "";
}

// The earliest, since a whole section may have a later one. Where none can be read, that of most.
std::string usual_due_date(const Csv& csv, ColumnIndex column) {
  std::map<Instant, std::string> by_time;
  std::map<std::string, std::size_t> uses;
  std::string of_most;
  for (const CsvRow& row : csv.rows) {
    const std::string due = cell_of(row, column);
    if (const auto time = parse_time(due, "")) by_time[*time] = due;
    if (2 * ++uses[due] >= csv.rows.size()) of_most = due;
  }
  return by_time.empty() ? of_most : by_time.begin()->second;
}

// A comment such as "+1 for style" cannot be written back as it was. Without the column, importing
// leaves all comments alone.
void drop_alterable_comments(LmsSheet& sheet, std::size_t first_comment) {
  const bool altered = std::any_of(sheet.rows.begin(), sheet.rows.end(), [&](const auto& row) {
    return !std::all_of(row.begin() + static_cast<std::ptrdiff_t>(first_comment), row.end(),
                        is_written_as_it_is);
  });
  if (!altered) return;
  for (std::vector<std::string>& row : sheet.rows) row.resize(first_comment);
}

[[noreturn]] void refuse_moved_columns(const fs::path& file, const std::string& lms) {
  throw InputError(file, fmt::format("is an export from {} whose columns have been moved", lms),
                   "Download it again, and pass it as it is.");
}

}  // namespace

std::optional<Roster> read_canvas_gradebook(const Csv& exported, const fs::path& file,
                                            const GradeColumn& column) {
  const Csv csv = with_names_joined(exported);
  const CsvRow& header = csv.rows.front();
  const ColumnIndex section = find_column(header, {"section"});
  const ColumnIndex student = find_column(header, {"student"});
  const ColumnIndex canvas_id = find_column(header, {"id"});
  if (!student || !canvas_id || !section || !has_canvas_marks(csv)) return std::nullopt;
  if (student != 0 || canvas_id != 1) refuse_moved_columns(file, "Canvas");

  Roster roster{.file = file};
  const ColumnIndex grade = find_canvas_column(csv, column, roster);
  const std::string stated = stated_points(csv, grade);
  if (grade && stated.empty()) {
    roster.notices.push_back(
        {.text = "The Canvas gradebook states no points, so importing makes them " +
                 format_number(column.points),
         .remedy = "Give the assignment its points in Canvas, and export the gradebook again."});
  }
  LmsSheet sheet{.lms = Lms::canvas,
                 .separator = csv.separator == ';' ? ';' : ',',
                 .decimal_comma = contains(stated, ","),
                 .grade_column = *section + 1,
                 .points = parse_points(stated).value_or(column.points)};
  sheet.rows = {canvas_row(header, *section, grade ? cell_of(header, grade) : column.title),
                canvas_row({.cells = {"Points Possible"}}, *section,
                           stated.empty() ? format_number(sheet.points) : stated)};

  RosterColumns columns{.name = 0};
  for (const char* title : {"sisuserid", "sisloginid", "id"}) {
    if (const ColumnIndex id = find_column(header, {title})) columns.ids.push_back(*id);
  }
  for (auto row = csv.rows.begin() + 1; row != csv.rows.end(); ++row) {
    if (!is_canvas_student(*row)) continue;
    Person& person = roster.people.emplace_back(read_person(*row, columns));
    person.lms_id = cell_of(*row, 1);
    // One student's Canvas id may be another's student number.
    std::erase(person.other_ids, person.lms_id);
    person.sheet_row = sheet.rows.size();
    sheet.rows.push_back(canvas_row(*row, *section, cell_of(*row, grade)));
  }
  roster.sheet = std::move(sheet);
  return roster;
}

std::optional<Roster> read_moodle_worksheet(const Csv& whole, const fs::path& file) {
  const CsvRow& header = whole.rows.front();
  if (find_column(header, {"lastmodifiedgrade"}) && find_column(header, {"identifier"}) > 0) {
    refuse_moved_columns(file, "Moodle");
  }
  const Csv csv = participants_of(whole);
  if (2 * csv.rows.size() <= whole.rows.size() || !is_worksheet(csv)) return std::nullopt;
  const std::vector<std::size_t> bracketed = bracketed_columns(header);
  const ColumnIndex maximum = find_moodle_maximum(csv);
  ColumnIndex grade = find_column(header, {"grade"});
  if (maximum && *maximum > 0 && !grade) grade = *maximum - 1;
  if (!grade) return std::nullopt;

  RosterColumns columns = find_columns(header);
  std::erase(columns.ids, 0);
  if (!columns.name && !columns.first_name && *grade > 2) columns.name = 1;
  columns.submitted = find_column(header, {"lastmodifiedsubmission"});
  if (!columns.submitted && bracketed.size() > 1) columns.submitted = bracketed.end()[-2];
  columns.ids.push_back(0);

  // Moodle adds this column once anyone has a due date of their own.
  const ColumnIndex due =
      find_column(header, {"duedate", "falligkeitsdatum", "截止日期", "到期日期", "規定繳交時間"});
  const std::string usual_due = usual_due_date(csv, due);

  const std::string stated = cell_of(csv.rows[1], maximum);
  LmsSheet sheet{.lms = Lms::moodle,
                 .separator = csv.separator,
                 .decimal_comma = contains(stated, ","),
                 .grade_column = *grade,
                 .points = parse_points(stated).value_or(100),
                 .rows = {header.cells}};
  Roster roster{.file = file, .has_times = columns.submitted.has_value()};
  if (!parse_points(stated)) {
    roster.notices.push_back(
        {.text = "The Moodle worksheet states no maximum, so grades are out of 100",
         .remedy = "Grade the Moodle assignment by points, not by a scale."});
  }
  for (auto row = csv.rows.begin() + 1; row != csv.rows.end(); ++row) {
    Person& person = roster.people.emplace_back(read_person(*row, columns));
    person.lms_label = cell_of(*row, 0);
    person.lms_id = participant_number(person.lms_label);
    // In another language, the status and the team are among the columns before the grade.
    for (std::size_t i = 2; i < *grade; ++i) {
      if (person.extended_until.empty()) person.extended_until = extension_in(cell_of(*row, i));
      if (!columns.group) person.groups.push_back(cell_of(*row, i));
    }
    if (person.extended_until.empty() && cell_of(*row, due) != usual_due &&
        cell_of(*row, due) != "-") {
      person.extended_until = cell_of(*row, due);
    }
    person.sheet_row = sheet.rows.size();
    sheet.rows.emplace_back(row->cells).resize(header.cells.size());
  }
  if (!bracketed.empty()) drop_alterable_comments(sheet, std::max(bracketed.back(), *grade) + 1);
  roster.sheet = std::move(sheet);
  return roster;
}

}  // namespace gauntlet::grading

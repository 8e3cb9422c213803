// Moodle. An entry in its download is named like "Rin Alder_73_assignsubmission_file", with or
// without "_sum.cpp". Its grading worksheet is a roster, and also the form in which the grades go
// back.
#include <algorithm>
#include <map>
#include <utility>

#include "grading/intake/words.hpp"
#include "grading/lms/lms.hpp"
#include "support/encoding/unicode.hpp"
#include "support/error.hpp"
#include "support/printable.hpp"
#include "support/tables/numbers.hpp"
#include "support/tables/times.hpp"
#include "support/text.hpp"

namespace gauntlet::grading {
namespace {

// Moodle reads the number after the first underscore, and skips a file that starts with . or ~.
// It takes a flat name in every version, whichever form the download had.
std::string moodle_feedback_name(const std::string& student, const std::string& lms_id) {
  if (lms_id.empty()) return "";
  std::string name = printable_line(excerpt(student, 100));
  std::ranges::replace_if(name, [](char c) { return contains("_/\\:*?\"<>|", {&c, 1}); }, ' ');
  name.erase(0, name.find_first_not_of(".~ "));
  return (name.empty() ? "Participant" : name) + "_" + lms_id +
         "_assignsubmission_file_feedback.html";
}

std::optional<LmsName> parse_moodle_name(const std::string& name, const std::string& /*zone*/) {
  constexpr std::string_view kMark = "_assignsubmission_";
  const std::size_t mark = name.find(kMark);
  if (mark == std::string::npos || mark == 0) return std::nullopt;
  LmsName parsed{.student = name.substr(0, mark)};
  const std::size_t id = parsed.student.rfind('_');
  if (id != std::string::npos && id > 0) {
    // The default team has no id.
    if (is_all_digits(parsed.student.substr(id + 1))) parsed.lms_id = parsed.student.substr(id + 1);
    if (!parsed.lms_id.empty() || id + 1 == mark) parsed.student.resize(id);
  }
  const std::size_t plugin_end = name.find('_', mark + kMark.size());
  if (plugin_end != std::string::npos) parsed.file = name.substr(plugin_end + 1);
  parsed.feedback_name = moodle_feedback_name(parsed.student, parsed.lms_id);
  return parsed;
}

// "Participant 73", in any language, gives "73".
std::string participant_number(const std::string& identifier) {
  const std::string text = with_ascii_digits(fold(identifier));
  const std::size_t last = text.find_last_not_of("0123456789");
  return last == std::string::npos ? "" : text.substr(last + 1);
}

// The worksheet's last titles with brackets are "Last modified (submission)" and "… (grade)".
std::vector<std::size_t> bracketed_columns(const CsvRow& header) {
  std::vector<std::size_t> columns;
  for (std::size_t i = 0; i < header.cells.size(); ++i) {
    if (fold(cell_of(header, i)).ends_with(')')) columns.push_back(i);
  }
  return columns;
}

// Moodle never groups thousands, so 10,000 is ten with three decimals.
std::optional<LocalNumber> parse_maximum(const std::string& cell) {
  const auto number = parse_local_number(cell);
  return number && number->value > 0 ? number : std::nullopt;
}

// Finds the column of the maximum grade. The titles are in the teacher's language, so the column is
// also recognised by having the same number in every row. It stands before the times, and the
// texts after them may be numbers too.
ColumnIndex find_moodle_maximum(const Csv& csv) {
  const CsvRow& header = csv.rows.front();
  if (const ColumnIndex titled = find_column(header, {"maximumgrade"})) return titled;
  const std::vector<std::size_t> times = bracketed_columns(header);
  for (std::size_t i = times.size() > 1 ? times.end()[-2] : header.cells.size(); i-- > 3;) {
    const std::string first = cell_of(csv.rows[1], i);
    const auto is_same = [&](const CsvRow& row) { return cell_of(row, i) == first; };
    if (parse_maximum(first) && std::all_of(csv.rows.begin() + 1, csv.rows.end(), is_same)) {
      return i;
    }
  }
  return std::nullopt;
}

// Returns the header and the rows of participants, without any rows that a teacher has added.
Csv participants_of(Csv csv) {
  csv.rows.erase(
      std::remove_if(csv.rows.begin() + 1, csv.rows.end(),
                     [](const CsvRow& row) { return participant_number(cell_of(row, 0)).empty(); }),
      csv.rows.end());
  return csv;
}

// In every language, two of the worksheet's titles end with a bracket.
bool is_worksheet(const Csv& csv) {
  if (csv.rows.size() < 2) return false;
  const std::size_t bracketed = bracketed_columns(csv.rows.front()).size();
  return find_column(csv.rows.front(), {"lastmodifiedgrade"}) || bracketed > 1;
}

// In any language, the only date in a status is that of "Extension granted until: …".
std::string extension_in(const std::string& status) {
  for (const std::string& part :
       split(replace_all(replace_all(status, "：", ": "), " - ", "\n"), '\n')) {
    const std::size_t colon = part.find(": ");
    const std::vector<Word> words = words_of(part);
    const bool has_year = std::ranges::any_of(words, [](const Word& word) {
      return word.letters.size() == 4 && word.letters.starts_with("20");
    });
    if (has_year && colon != std::string::npos) return part.substr(colon + 2);
  }
  return "";
}

// Returns the due date without an extension. That is the earliest one, since a whole section may
// have a later date. If no date can be read, it is the one that most rows have.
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
  const bool altered = std::ranges::any_of(sheet.rows, [&](const auto& row) {
    return !std::all_of(row.begin() + static_cast<std::ptrdiff_t>(first_comment), row.end(),
                        is_written_as_it_is);
  });
  if (!altered) return;
  for (std::vector<std::string>& row : sheet.rows) row.resize(first_comment);
}

std::optional<Roster> read_moodle_worksheet(const Csv& whole, const fs::path& file,
                                            const GradeColumn& /*column*/) {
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

  const auto stated = parse_maximum(cell_of(csv.rows[1], maximum));
  if (const std::string cell = cell_of(csv.rows[1], maximum);
      !parse_local_number(cell) && !cell.empty() && is_digit(cell.front())) {
    throw InputError(
        Diagnostic{file, csv.rows[1].line, 0,
                   "the maximum grade '" + excerpt(cell, 40) + "' is not a plain number",
                   "Download the worksheet again, or write it as in 10.00."});
  }
  LmsSheet sheet{.separator = csv.separator,
                 .decimal_comma = stated && stated->has_decimal_comma,
                 .grade_column = *grade,
                 .points = stated ? stated->value : 100,
                 .rows = {header.cells}};
  Roster roster{.file = file, .has_times = columns.submitted.has_value()};
  if (!stated) {
    roster.notices.push_back(
        {.text = "The Moodle worksheet states no maximum, so grades are out of 100",
         .remedy = "Grade the Moodle assignment by points, not by a scale."});
  }
  for (auto row = csv.rows.begin() + 1; row != csv.rows.end(); ++row) {
    RosterEntry& person = roster.entries.emplace_back(read_roster_entry(*row, columns));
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
  if (!bracketed.empty()) {
    // The columns of feedback come last, and only the comments have one unless plugins add more.
    const std::size_t first = std::max(bracketed.back(), *grade) + 1;
    drop_alterable_comments(sheet, first);
    const CsvRow kept{.cells = sheet.rows.front()};
    sheet.comment_column = find_column(kept, {"feedbackcomments"});
    if (kept.cells.size() == first + 1 && !cell_of(kept, first).empty()) {
      sheet.comment_column = first;
    }
  }
  roster.sheet = std::move(sheet);
  return roster;
}

}  // namespace

Lms moodle_lms() {
  return {.name = "moodle",
          .parse_name = parse_moodle_name,
          .takes_comments = true,
          .read_roster = read_moodle_worksheet,
          .upload_file = "moodle-import.csv",
          .upload_advice =
              "In a second import, Moodle skips the rows that the first one changed. Download "
              "the worksheet again, or tick 'Allow updating records that have been modified more "
              "recently in Moodle than in the spreadsheet'.",
          .feedback_advice =
              "In Moodle, open the assignment's submissions and choose 'Upload multiple feedback "
              "files in a zip'. The assignment must allow 'Feedback files'.",
          .feedback_name_of = moodle_feedback_name};
}

}  // namespace gauntlet::grading

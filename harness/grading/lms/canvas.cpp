// Canvas. A file in its download is named like alderrin_LATE_412_9031_sum-1.cpp, and one from a
// quiz like alder_rin412_question_77_9031_sum.cpp. Its gradebook export is a roster, and also the
// form in which the grades go back.
#include <fmt/core.h>
#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "grading/lms/lms.hpp"
#include "support/encoding/unicode.hpp"
#include "support/error.hpp"
#include "support/printable.hpp"
#include "support/tables/numbers.hpp"
#include "support/text.hpp"

namespace gauntlet::grading {
namespace {

// Canvas takes a file back if its name has the user and one of the attachments that they last
// submitted. `user` is how the name starts. A later upload has a higher attachment number.
LmsName with_attachment(LmsName name, const std::string& user, const std::string& attachment) {
  name.serial = parse_integer(attachment).value_or(0);
  if (name.serial > 0) name.feedback_name = fmt::format("{}_{}_feedback.html", user, attachment);
  return name;
}

// Canvas reads the first number in a name as the user's, and "anon" as the start of an anonymous
// id. So the student's name becomes one word that is neither.
std::string as_one_word(const std::string& student) {
  const std::string word = replace_all(student, "_", "");
  return word.empty() || is_all_digits(word) || word == "anon" ? "student" + word : word;
}

std::optional<LmsName> parse_anonymous_canvas(const std::vector<std::string>& parts) {
  const bool late = parts.front() == "LATE";
  const std::size_t anon = late ? 1 : 0;
  if (parts.size() < anon + 3 || parts[anon] != "anon") return std::nullopt;
  const bool attached = parts.size() > anon + 3 && is_all_digits(parts[anon + 2]);
  const std::string student = "anon_" + parts[anon + 1];
  return with_attachment({.student = student,
                          .file = join_parts(parts, anon + (attached ? 3 : 2), parts.size(), "_"),
                          .marked_late = late},
                         student, attached ? parts[anon + 2] : "");
}

// A quiz writes the user's id right after the name, of which only ASCII characters are left.
std::optional<LmsName> parse_canvas_quiz(const std::vector<std::string>& parts) {
  for (std::size_t i = 1; i + 3 < parts.size(); ++i) {
    if (parts[i] != "question" || !is_all_digits(parts[i + 1]) || !is_all_digits(parts[i + 2])) {
      continue;
    }
    const std::string user = join_parts(parts, 0, i, "_");
    const std::size_t id = user.find_last_not_of("0123456789") + 1;
    if (id == user.size() || user != lowercase(user)) return std::nullopt;
    const bool has_name = !fold_to_letters(user.substr(0, id)).empty();
    return LmsName{.student = has_name ? user.substr(0, id) : user.substr(id),
                   .lms_id = user.substr(id),
                   .file = join_parts(parts, i + 3, parts.size(), "_")};
  }
  return std::nullopt;
}

// Finds the part that is the user's id. Both the student's name before it and the file's name after
// it may hold numbers.
std::optional<std::size_t> find_canvas_id(const std::vector<std::string>& parts) {
  for (std::size_t i = 1; i + 1 < parts.size(); ++i) {
    if (!is_all_digits(parts[i])) continue;
    const std::string& next = parts[i + 1];
    if (i + 2 == parts.size() && (next == "text.html" || next == "link.html")) return i;
    if (i + 2 == parts.size() || !is_all_digits(next)) continue;
    const bool ends_the_name = parts[i].size() <= 2 && i + 3 < parts.size() && next.size() > 2 &&
                               is_all_digits(parts[i + 2]) && parts[i + 2].size() > 2;
    if (!ends_the_name) return i;
  }
  return std::nullopt;
}

std::optional<LmsName> parse_canvas_name(const std::string& name, const std::string& /*zone*/) {
  const std::vector<std::string> parts = split(name, '_');
  if (auto anonymous = parse_anonymous_canvas(parts)) return anonymous;
  if (auto quiz = parse_canvas_quiz(parts)) return quiz;
  const auto id = find_canvas_id(parts);
  if (!id) return std::nullopt;
  const bool late = *id > 1 && lowercase(parts[*id - 1]) == "late";
  const std::string student = join_parts(parts, 0, *id - (late ? 1 : 0), "_");
  // A team may be called "1", but 2026_3_14_ann.c starts with a date.
  const bool is_date = is_all_digits(student) && parts[*id + 1].size() <= 2;
  const bool is_padded = parts[*id].size() > 1 && parts[*id].starts_with('0');
  if (student != lowercase(student) || is_date || is_padded) return std::nullopt;
  return with_attachment(
      {.student = student.empty() ? parts[*id] : student,
       .lms_id = parts[*id],
       .file = join_parts(parts, std::min(*id + 2, parts.size() - 1), parts.size(), "_"),
       .marked_late = late},
      as_one_word(student) + "_" + parts[*id], parts[*id + 1]);
}

// Names such as "hw_1_412_sum.c" have the shape of Canvas's names too. They are noticed because,
// read in that way, nearly all files would belong to one student.
bool has_one_improbable_owner(const Claims& claims, const DownloadOptions& options) {
  std::set<std::pair<std::string, std::optional<std::string>>> files;
  std::map<std::string, std::size_t> files_of_label;
  std::size_t most = 0;
  std::size_t project_parts = 0;
  for (const Claim& claim : claims) {
    files.emplace(claim.owner, claim.file);
    const std::string file = claim.file.value_or("");
    if (is_source_name(file, options) || is_archive(file)) {
      most = std::max(most, ++files_of_label[claim.who.label]);
    }
    if (is_project_part(file, options)) ++project_parts;
  }
  // The only student of a class may send many files, of which a few have names such as main.c.
  const bool is_one_project = project_parts > 0 && files.size() == claims.size();
  return 2 * files.size() <= claims.size() || (4 * most > 3 * claims.size() && !is_one_project &&
                                               most > 4 * options.problem_names.size() + 4);
}

// In Canvas each id has one name. In "ann_2026_101_sum.c" and "bob_2026_101_sum.c" it does not, and
// in "3_2021001_2026_sum.c" the first number is that of a whole class.
bool has_improbable_ids(const Claims& claims) {
  std::set<std::string> owners;
  std::set<std::string> ids;
  std::set<std::string> labels;
  for (const Claim& claim : claims) {
    if (claim.who.lms_id.empty()) continue;
    owners.insert(claim.owner);
    ids.insert(claim.who.lms_id);
    labels.insert(is_all_digits(claim.who.label) ? claim.who.label : claim.owner);
  }
  return !owners.empty() && 2 * std::min(ids.size(), labels.size()) <= owners.size();
}

std::optional<Claims> read_canvas_download(const std::vector<TopEntry>& entries,
                                           const DownloadOptions& options) {
  auto claims = claims_by_lms_name(entries, [](const TopEntry& entry) {
    return entry.is_folder ? std::nullopt : parse_canvas_name(entry.file.name, "");
  });
  if (!claims || has_improbable_ids(*claims)) return std::nullopt;
  // In a quiz, a student may well answer each question with a file of the same name.
  const bool is_quiz =
      parse_canvas_quiz(split(entries[claims->front().entry].file.name, '_')).has_value();
  if (!is_quiz && has_one_improbable_owner(*claims, options)) return std::nullopt;
  return claims;
}

// Returns "Lab 1" for "Lab 1 (5501)", and nothing for a column that is not an assignment's.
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

// Makes a row of the file to upload. It holds only the student's identity and this assignment, so
// importing it cannot change another grade.
std::vector<std::string> canvas_row(const CsvRow& row, std::size_t section, std::string grade) {
  std::vector<std::string> cells = row.cells;
  cells.resize(section + 1);
  cells.push_back(std::move(grade));
  return cells;
}

// Whether the table has something that only Canvas writes. A teacher's own list may have the
// columns Student, ID and Section too.
bool has_canvas_marks(const Csv& csv) {
  const CsvRow& header = csv.rows.front();
  const auto is_assignment = [](const std::string& title) {
    return assignment_title(title).has_value();
  };
  const auto is_points = [](const CsvRow& row) {
    return fold_to_letters(cell_of(row, 0)) == "pointspossible";
  };
  return find_column(header, {"sisuserid", "sisloginid"}) ||
         std::ranges::any_of(header.cells, is_assignment) ||
         std::ranges::any_of(csv.rows, is_points);
}

// Returns the row that says what each column is worth. It has numbers, but no student.
CsvRow points_row(const Csv& csv) {
  const auto found = std::find_if(csv.rows.begin() + 1, csv.rows.end(), [](const CsvRow& row) {
    return !is_canvas_student(row) && (fold_to_letters(cell_of(row, 0)) == "pointspossible" ||
                                       std::ranges::any_of(row.cells, [](const std::string& cell) {
                                         return parse_local_number(cell).has_value();
                                       }));
  });
  return found == csv.rows.end() ? CsvRow{} : *found;
}

// Canvas exports 1 000,00 in French, but would import that as 1.
std::string importable(const std::string& cell, const LmsSheet& sheet) {
  const auto number = parse_local_number(cell);
  return !number || number->is_plain ? cell : sheet_number(sheet, number->value);
}

// Starts the file to upload with its titles and points. An import sets the assignment's points to
// those in the file, so only a new column gets points that the export did not state.
LmsSheet start_canvas_sheet(const Csv& csv, std::size_t section, ColumnIndex grade,
                            const GradeColumn& column, Roster& roster) {
  const CsvRow points = points_row(csv);
  const std::string stated = grade ? cell_of(points, grade) : format_number(column.points);
  const auto number = parse_local_number(stated);
  if (!stated.empty() && (!number || number->is_ambiguous)) {
    throw InputError(
        Diagnostic{roster.file, points.line, 0,
                   fmt::format("the points '{}' are not a number, or can be read in two ways",
                               excerpt(stated, 40)),
                   "Export the gradebook again, or write them with two decimals, as in 1000.00."});
  }
  const bool has_points = number && number->value > 0;
  if (grade && !has_points) {
    roster.notices.push_back(
        {.text = "The Canvas gradebook gives the assignment no points, so the grades are out of " +
                 format_number(column.points),
         .remedy = "Give the assignment its points in Canvas, and export the gradebook again."});
  }
  const CsvRow& header = csv.rows.front();
  LmsSheet sheet{
      .separator = csv.separator == ';' ? ';' : ',',
      .decimal_comma = number && number->has_decimal_comma,
      .grade_column = section + 1,
      .points = has_points ? number->value : column.points,
      .rows = {canvas_row(header, section, grade ? cell_of(header, grade) : column.title)}};
  if (number) {
    sheet.rows.push_back(
        canvas_row({.cells = {"Points Possible"}}, section, importable(stated, sheet)));
  }
  return sheet;
}

// Canvas can export first and last names in two columns. This joins them, because the form with one
// column is known to import again.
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
  LmsSheet sheet = start_canvas_sheet(csv, *section, grade, column, roster);

  RosterColumns columns{.name = 0};
  for (const char* title : {"sisuserid", "sisloginid", "id"}) {
    if (const ColumnIndex id = find_column(header, {title})) columns.ids.push_back(*id);
  }
  for (auto row = csv.rows.begin() + 1; row != csv.rows.end(); ++row) {
    if (!is_canvas_student(*row)) continue;
    RosterEntry& person = roster.entries.emplace_back(read_roster_entry(*row, columns));
    person.lms_id = cell_of(*row, 1);
    // One student's Canvas id may be another's student number.
    std::erase(person.other_ids, person.lms_id);
    person.sheet_row = sheet.rows.size();
    sheet.rows.push_back(canvas_row(*row, *section, importable(cell_of(*row, grade), sheet)));
  }
  roster.sheet = std::move(sheet);
  return roster;
}

}  // namespace

Lms canvas_lms() {
  return {.name = "canvas",
          .parse_name = parse_canvas_name,
          .read_download = read_canvas_download,
          .has_ambiguous_names = true,
          .marks_late_work = true,
          .team_has_member_id = true,
          .has_own_late_policy = true,
          .takes_extra_credit = true,
          .read_roster = read_canvas_gradebook,
          .upload_file = "canvas-import.csv",
          .feedback_advice =
              "In Canvas, open the assignment and choose 'Re-Upload Submissions'. Canvas names "
              "each page after the student's own file, so tell them to save it as .html."};
}

}  // namespace gauntlet::grading

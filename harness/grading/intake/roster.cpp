#include "grading/intake/roster.hpp"

#include <algorithm>

#include "support/encoding/unicode.hpp"
#include "support/text.hpp"

namespace gauntlet::grading {
namespace {

// Takes off what spreadsheets and Brightspace put around an id to keep it text.
std::string bare_id(std::string id) {
  if (id.size() > 3 && id.starts_with("=\"") && id.ends_with('"')) id = id.substr(2, id.size() - 3);
  if (id.starts_with('#') || id.starts_with('\'')) id.erase(0, 1);
  return id;
}

}  // namespace

std::size_t RosterColumns::count() const {
  std::size_t found = ids.size();
  for (const ColumnIndex& column : {name, first_name, last_name, group, team, submitted}) {
    if (column) ++found;
  }
  return found;
}

ColumnIndex find_column(const CsvRow& header, const std::vector<std::string>& titles) {
  ColumnIndex best;
  auto best_title = titles.end();
  for (std::size_t i = 0; i < header.cells.size(); ++i) {
    const std::string text = fold(header.cells[i]);
    // A remark in brackets, "Student ID (required)", may or may not be part of the title.
    for (const std::string& form : {text, text.substr(0, text.find('('))}) {
      const auto title = std::find(titles.begin(), best_title, fold_to_letters(form));
      if (title != best_title) std::tie(best, best_title) = std::pair(i, title);
    }
  }
  return best;
}

RosterColumns find_columns(const CsvRow& header) {
  const std::vector<std::vector<std::string>> kinds_of_id = {
      {"studentid", "studentnumber", "studentno", "sid", "学号", "學號", "学号工号", "学生学号",
       "sisuserid", "idnumber", "orgdefinedid", "matriculationnumber", "matrikelnummer"},
      {"id", "identifier", "userid"},
      {"username", "login", "loginid", "sisloginid", "netid", "account", "用户名", "账号", "帳號"},
      {"email", "emailaddress", "mail", "邮箱", "电子邮件", "電子郵件"},
      {"github", "githubusername", "gitlab", "gitlabusername"},
      {"folder", "repository"}};
  RosterColumns columns;
  for (const std::vector<std::string>& titles : kinds_of_id) {
    if (const ColumnIndex column = find_column(header, titles)) columns.ids.push_back(*column);
  }
  columns.name = find_column(header, {"name", "fullname", "studentname", "姓名", "学生姓名"});
  columns.first_name = find_column(header, {"firstname", "givenname", "vorname", "名"});
  columns.last_name = find_column(header, {"lastname", "surname", "familyname", "nachname", "姓"});
  columns.group = find_column(header, {"group", "groupname", "小组"});
  columns.team = find_column(header, {"team", "teamname"});
  columns.submitted = find_column(header, {"submitted", "submittedat", "submissiontime",
                                           "lastmodifiedsubmission", "提交时间", "繳交時間"});
  if (!columns.submitted) {
    columns.submitted = find_column(header, {"time", "timestamp"});
    columns.submitted_is_vague = true;
  }
  if (const ColumnIndex student = find_column(header, {"student", "学生", "學生"})) {
    if (columns.name || columns.ids.empty()) {
      columns.ids.insert(columns.ids.begin(), *student);
    } else {
      columns.name = student;
    }
  }
  return columns;
}

std::string cell_of(const CsvRow& row, ColumnIndex column) {
  if (!column || *column >= row.cells.size()) return "";
  return normalise(trim_unicode(row.cells[*column]));
}

RosterEntry read_roster_entry(const CsvRow& row, const RosterColumns& columns) {
  RosterEntry person{.name = cell_of(row, columns.name),
                     .groups = {cell_of(row, columns.group), cell_of(row, columns.team)},
                     .submitted = cell_of(row, columns.submitted),
                     .line = row.line};
  if (person.name.empty() || (columns.first_name && columns.last_name)) {
    const std::string both =
        cell_of(row, columns.first_name) + " " + cell_of(row, columns.last_name);
    if (!trim(both).empty()) person.name = trim(both);
  }
  for (const std::size_t column : columns.ids) {
    const std::string id = bare_id(cell_of(row, column));
    if (id.empty()) continue;
    if (person.id.empty()) {
      person.id = id;
    } else {
      person.other_ids.push_back(id);
    }
  }
  if (person.id.empty()) person.id = person.name;
  return person;
}

std::string sheet_number(const LmsSheet& sheet, double value) {
  return replace_all(format_number(value), ".", sheet.decimal_comma ? "," : ".");
}

}  // namespace gauntlet::grading

#include "render/class_keys.hpp"

#include "render/optional_keys.hpp"

namespace gauntlet::render {
namespace {

constexpr auto kFlowStyle = YamlWriter::Style::one_line;

void write_index(YamlWriter& yaml, std::string_view key, std::size_t index) {
  yaml.integer(key, static_cast<std::int64_t>(index));
}

std::size_t read_index(const Setting& value, std::size_t least, std::size_t most = INT32_MAX) {
  return static_cast<std::size_t>(
      value.integer(static_cast<std::int64_t>(least), static_cast<std::int64_t>(most)));
}

void write_notices(YamlWriter& yaml, const std::vector<Notice>& notices) {
  if (notices.empty()) return;
  yaml.list("notices", notices, [&](const Notice& notice) {
    yaml.text_if_any("problem", notice.problem);
    yaml.text("text", notice.text);
    yaml.text_if_any("remedy", notice.remedy);
  });
}

Notice read_notice(const Setting& map) {
  return {text_or_empty(map, "problem"), map.at("text").text(), text_or_empty(map, "remedy")};
}

void write_class_problem(YamlWriter& yaml, const ClassProblem& problem) {
  yaml.text("name", problem.name);
  yaml.text("title", problem.title);
  yaml.number("weight", problem.weight);
  yaml.number("max_score", problem.max_score);
  yaml.text("fingerprint", problem.fingerprint);
}

ClassProblem read_class_problem(const Setting& map) {
  return {.name = map.at("name").text(),
          .title = text_or_empty(map, "title"),
          .weight = map.at("weight").number(),
          .max_score = map.at("max_score").number(),
          .fingerprint = text_or_empty(map, "fingerprint")};
}

void write_student(YamlWriter& yaml, const Student& student) {
  yaml.text("id", student.id);
  yaml.text_if_any("name", student.name);
  yaml.text_if_any("handed_in_as", student.handed_in_as);
  yaml.text("folder", student.folder);
  yaml.number("total", student.total);
  yaml.number("raw_total", student.raw_total);
  yaml.text_if_any("override_reason", student.override_reason);
  if (student.unsettled) yaml.flag("unsettled", true);
  if (student.sheet_row) write_index(yaml, "sheet_row", *student.sheet_row);
  write_notices(yaml, student.notices);
  if (!student.unused_files.empty()) yaml.texts("unused_files", student.unused_files);
}

std::string read_folder_name(const Setting& value) {
  const std::string& name = value.text();
  if (name.empty() || name.starts_with('.') || contains(name, "/")) {
    value.fail("'folder' must be a plain name", "Grade the class again.");
  }
  return name;
}

Student read_student(const Setting& map) {
  Student student{.id = map.at("id").text(),
                  .name = text_or_empty(map, "name"),
                  .handed_in_as = text_or_empty(map, "handed_in_as"),
                  .folder = read_folder_name(map.at("folder")),
                  .total = optional_number(map, "total"),
                  .raw_total = optional_number(map, "raw_total"),
                  .override_reason = text_or_empty(map, "override_reason"),
                  .unsettled = flag_or_false(map, "unsettled")};
  if (const Setting* const row = map.find("sheet_row")) student.sheet_row = read_index(*row, 0);
  student.notices = read_list(map, "notices", read_notice);
  if (const Setting* const files = map.find("unused_files")) student.unused_files = files->texts();
  return student;
}

void write_change(YamlWriter& yaml, const ScoreChange& change) {
  yaml.text("student", change.student);
  yaml.text_if_any("problem", change.problem);
  yaml.number("before", change.before);
  yaml.number("after", change.after);
}

ScoreChange read_change(const Setting& map) {
  return {map.at("student").text(), text_or_empty(map, "problem"), optional_number(map, "before"),
          optional_number(map, "after")};
}

void write_sheet(YamlWriter& yaml, const LmsSheet& sheet) {
  yaml.text("lms", name_of(sheet.lms));
  yaml.text("separator", std::string(1, sheet.separator));
  yaml.flag("decimal_comma", sheet.decimal_comma);
  write_index(yaml, "grade_column", sheet.grade_column);
  yaml.number("points", sheet.points);
  yaml.list("rows", sheet.rows, [&](const auto& cells) { yaml.texts("cells", cells); });
}

LmsSheet read_sheet(const Setting& map) {
  constexpr std::string_view kSeparators = ",;\t|";
  LmsSheet sheet{.lms = map.at("lms").named<Lms>(),
                 .decimal_comma = flag_or_false(map, "decimal_comma"),
                 .grade_column = read_index(map.at("grade_column"), 0),
                 .points = map.at("points").number()};
  const std::size_t separator = kSeparators.find(text_or_empty(map, "separator"));
  if (separator != std::string_view::npos) sheet.separator = kSeparators[separator];
  for (const Setting& row : map.at("rows").items()) {
    sheet.rows.push_back(row.at("cells").texts());
    if (sheet.rows.back().size() <= sheet.grade_column) {
      row.fail("this row has no cell for the grade", "Grade the class again.");
    }
  }
  return sheet;
}

bool is_consistent(const ClassRecord& course, const std::vector<Result>& results) {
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

}  // namespace

void write_class(YamlWriter& yaml, const ClassRecord& course) {
  yaml.text("title", course.title);
  yaml.text_if_any("layout", course.layout);
  yaml.text_if_any("deadline", course.deadline);
  yaml.number("max_total", course.max_total);
  write_index(yaml, "shard", course.shard.index);
  write_index(yaml, "shards", course.shard.count);
  yaml.text_if_any("settings_hash", course.settings_hash);
  yaml.text_if_any("class_hash", course.class_hash);
  yaml.text_if_any("contents_hash", course.contents_hash);
  yaml.list("problems", course.problems, [&](const auto& one) { write_class_problem(yaml, one); });
  yaml.list("students", course.students, [&](const auto& one) { write_student(yaml, one); });
  write_notices(yaml, course.notices);
  yaml.list(
      "changes", course.changes, [&](const auto& one) { write_change(yaml, one); }, kFlowStyle);
  if (course.sheet) yaml.map("sheet", [&] { write_sheet(yaml, *course.sheet); });
}

ClassRecord read_class(const Setting& map, const std::vector<Result>& results) {
  ClassRecord course{.title = text_or_empty(map, "title"),
                     .layout = text_or_empty(map, "layout"),
                     .deadline = text_or_empty(map, "deadline"),
                     .max_total = map.at("max_total").number(),
                     .settings_hash = text_or_empty(map, "settings_hash"),
                     .class_hash = text_or_empty(map, "class_hash"),
                     .contents_hash = text_or_empty(map, "contents_hash")};
  course.shard.count = read_index(map.at("shards"), 1);
  course.shard.index = read_index(map.at("shard"), 1, course.shard.count);
  course.problems = read_list(map, "problems", read_class_problem);
  course.students = read_list(map, "students", read_student);
  course.notices = read_list(map, "notices", read_notice);
  course.changes = read_list(map, "changes", read_change);
  if (const Setting* const sheet = map.find("sheet")) course.sheet = read_sheet(*sheet);
  if (!is_consistent(course, results)) {
    map.fail("the students and problems listed here are not those of 'results'",
             "Grade the class again. To change a score, add an override to the assignment.");
  }
  return course;
}

}  // namespace gauntlet::render

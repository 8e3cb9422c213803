// The records that the report of a class holds besides its results. They stand under the key
// `class`. Keys are added as model/result.hpp describes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/names.hpp"
#include "model/visibility.hpp"

namespace gauntlet::inline model {

// Something that the teacher should look at. Students never see notices.
struct Notice {
  std::string problem;  // This is empty where the notice concerns no single problem.
  std::string text;
  std::string remedy;
  // If any notice of an unsettled student has this, their other notices need no action.
  bool holds_back = false;
};

void fields(auto& visit, Notice& notice) {
  visit("problem", notice.problem);
  visit("text", notice.text, kRequired);
  visit("remedy", notice.remedy);
  visit("holds_back", notice.holds_back);
}

// One problem of the assignment, as it counts towards the total.
struct ClassProblem {
  std::string name;
  std::string title;
  double weight = 1;
  double max_score = 0;
  std::string fingerprint;         // A hash of its cases, points, limits and checker.
  bool has_teachers_code = false;  // A driver or unit tests may call any function of a student.
};

void fields(auto& visit, ClassProblem& problem) {
  visit("name", problem.name, kRequired, kShown);
  visit("title", problem.title, kAlways, kShown);
  visit("weight", problem.weight, kRequired, kShown);
  visit("max_score", problem.max_score, kRequired, kShown);
  visit("fingerprint", problem.fingerprint, kAlways);
  visit("has_teachers_code", problem.has_teachers_code);
}

enum class Use : std::uint8_t { graded, used, left_out };

inline std::vector<std::string> names_of(Use /*tag*/) { return {"graded", "used", "left out"}; }

// What became of one file that a student sent.
struct FileUse {
  std::string name;
  Use use = Use::left_out;
  std::string problem;      // that it was graded or used for
  std::string reason;       // why it was left out; it follows the name
  std::size_t attempt = 0;  // It counts from 1, and is 0 if there was only one.
};

void fields(auto& visit, FileUse& file) {
  visit("name", file.name, kRequired);
  visit("use", file.use, kRequired);
  visit("problem", file.problem);
  visit("reason", file.reason);
  visit("attempt", file.attempt);
}

// Points that the teacher gives by hand, such as for style.
struct Mark {
  std::string name;
  double max_score = 0;
  std::optional<double> given;  // This is empty until the teacher has marked the work.
  double late_percent = 0;
};

void fields(auto& visit, Mark& mark) {
  visit("name", mark.name, kRequired, kShown);
  visit("max_score", mark.max_score, kRequired, kShown);
  visit("given", mark.given, kIfSet, kShown);
  visit("late_percent", mark.late_percent, kIfSet, kShown);
}

// Points that the teacher adds to a total, or takes from it, after the late penalty.
struct Adjustment {
  double points = 0;
  std::string reason;
};

void fields(auto& visit, Adjustment& adjustment) {
  visit("points", adjustment.points, kRequired, kShown);
  visit("reason", adjustment.reason, kAlways, kShown);
}

// One student's line in the gradebook.
struct Student {
  std::string id;
  std::string name;
  std::string handed_in_as;         // The name in the download. It is empty without a submission.
  std::string folder;               // The name of the student's folder below students/.
  std::optional<double> total;      // This is empty while one of the results has no score.
  std::optional<double> raw_total;  // The total before penalties, adjustments and overrides.
  std::string override_reason;      // This is set where the teacher set the total.
  bool unsettled = false;           // A doubt keeps the grade out of the file for the LMS.
  std::optional<std::size_t> sheet_row;  // An index into LmsSheet::rows.
  std::vector<Notice> notices;
  std::vector<std::string> unused_files;
  std::vector<FileUse> files;
  std::string team;       // Where several students share a submission, the id of the first of them.
  std::string deadline;   // The one that applied to this student.
  bool extended = false;  // That deadline comes from an extension.
  std::vector<Mark> marks;
  std::string comment;  // from the marks file
  std::vector<Adjustment> adjustments;
  // The name under which the LMS takes their feedback back. It is empty if the LMS cannot.
  std::string feedback_name;
};

void fields(auto& visit, Student& student) {
  visit("id", student.id, kRequired, kShown);
  visit("name", student.name, kIfSet, kShown);
  visit("handed_in_as", student.handed_in_as);
  visit("folder", student.folder, kRequired);
  visit("team", student.team);
  visit("total", student.total, kAlways, kShown);
  visit("raw_total", student.raw_total, kAlways, kShown);
  visit("override_reason", student.override_reason, kIfSet, kShown);
  visit("unsettled", student.unsettled, kIfSet, kShown);
  visit("deadline", student.deadline, kIfSet, kShown);
  visit("extended", student.extended, kIfSet, kShown);
  visit("marks", student.marks, Form{.one_line = true}, kShown);
  visit("comment", student.comment, kIfSet, kShown);
  visit("adjustments", student.adjustments, Form{.one_line = true}, kShown);
  visit("sheet_row", student.sheet_row);
  visit("notices", student.notices);
  visit("unused_files", student.unused_files);
  visit("files", student.files, Form{.one_line = true});
  visit("feedback_name", student.feedback_name);
}

// A score that differs from the one in the report that this report replaced.
struct ScoreChange {
  std::string student;
  std::string problem;  // This is empty for the total.
  std::optional<double> before;
  std::optional<double> after;
  std::optional<double> under_override;  // If set, the raw score moved, and this score counts.
};

void fields(auto& visit, ScoreChange& change) {
  visit("student", change.student, kRequired);
  visit("problem", change.problem);
  visit("before", change.before, kAlways);
  visit("after", change.after, kAlways);
  visit("under_override", change.under_override);
}

// The teacher's export from the LMS. Gauntlet fills in its grade column.
struct LmsSheet {
  std::string lms;  // The name of the LMS.
  char separator = ',';
  bool decimal_comma = false;
  std::size_t grade_column = 0;
  double points = 0;  // What full marks are worth in the LMS.
  std::vector<std::vector<std::string>> rows;
  bool by_teams = false;                      // The LMS gives each imported grade to a whole team.
  std::optional<std::size_t> comment_column;  // The LMS reads its cells as HTML.
};

void fields(auto& visit, LmsSheet& sheet) {
  visit("lms", sheet.lms, kRequired);
  visit("separator", sheet.separator, kAlways);
  visit("decimal_comma", sheet.decimal_comma, kAlways);
  visit("grade_column", sheet.grade_column, kRequired);
  visit("points", sheet.points, kRequired);
  visit("rows", sheet.rows, kRequired);
  visit("by_teams", sheet.by_teams);
  visit("comment_column", sheet.comment_column);
}

// Two programs that are much alike. Each side lists the ids of a student or of a team.
struct SimilarPair {
  std::vector<std::string> students_a;
  std::vector<std::string> students_b;
  std::string earlier_class;  // This is set where the second program is from another class.
  double similarity = 0;
  bool identical = false;
  bool same_student = false;  // The second program seems to be their own, from an earlier class.
  std::size_t wrong_outputs = 0;  // The number of rare wrong outputs that both gave.
  std::string page;               // Its path below the graded folder.
};

void fields(auto& visit, SimilarPair& pair) {
  visit("students_a", pair.students_a, kRequired);
  visit("students_b", pair.students_b, kRequired);
  visit("earlier_class", pair.earlier_class);
  visit("similarity", pair.similarity, kRequired);
  visit("identical", pair.identical);
  visit("same_student", pair.same_student);
  visit("wrong_outputs", pair.wrong_outputs);
  visit("page", pair.page, kRequired);
}

// How much the programs for a problem differ. Those for a small task look alike without any
// copying. Those that are mostly alike are long, and yet have much in common.
enum class Spread : std::uint8_t { varied, small_task, mostly_alike };

inline std::vector<std::string> names_of(Spread /*tag*/) {
  return {"varied", "small task", "mostly alike"};
}

// What comparing the programs for one problem found. Students never see it.
struct Likeness {
  std::string problem;
  std::size_t compared = 0;  // The programs of this class that have code of their own.
  Spread spread = Spread::varied;
  double usual_nearest = 0;  // The median of each program's similarity to its nearest.
  double typical_pair = 0;   // The median over pairs, which copies seldom move.
  std::vector<SimilarPair> pairs;
  std::size_t more_pairs = 0;
  std::vector<std::string> only_starter;  // The students who sent only the teacher's code.
};

void fields(auto& visit, Likeness& likeness) {
  visit("problem", likeness.problem, kRequired);
  visit("compared", likeness.compared, kAlways);
  visit("spread", likeness.spread, kAlways);
  visit("usual_nearest", likeness.usual_nearest);
  visit("typical_pair", likeness.typical_pair);
  visit("pairs", likeness.pairs);
  visit("more_pairs", likeness.more_pairs);
  visit("only_starter", likeness.only_starter);
}

// One of `count` parts of a class that are graded separately. `index` counts from 1.
struct Shard {
  std::size_t index = 1;
  std::size_t count = 1;
};

// A graded class, or one shard of it.
struct ClassRecord {
  std::string title;
  std::string layout;  // The name of the download's layout.
  std::string deadline;
  double max_total = 0;
  Shard shard;
  bool partial = false;  // Some cases were left out, so the scores are not final.
  // The three hashes are equal in all shards of one class, which lets `merge` check them.
  std::string settings_hash;
  std::string class_hash;
  std::string contents_hash;  // A hash of everyone's files. Only a shard has it.
  std::vector<ClassProblem> problems;
  std::vector<Student> students;  // The report has a result for each of these on each problem.
  std::vector<Notice> notices;
  std::vector<ScoreChange> changes;
  std::optional<LmsSheet> sheet;
  std::vector<std::string> earlier;  // The graded folders of other classes, to look for copies in.
  std::vector<Mark> marks;   // The items that each student is marked on, with nothing given.
  bool has_reviews = false;  // Each student's folder has review.html, which version 0.1.0 lacks.
  std::string feedback_lms;  // The LMS that feedback.zip is made for, if any.
  std::vector<std::string> encodings;  // Of sources, if the teacher declared them.
  std::vector<Likeness> likenesses;    // One for each problem. A shard has none.
};

void fields(auto& visit, ClassRecord& course) {
  visit("title", course.title, kAlways, kShown);
  visit("layout", course.layout);
  visit("deadline", course.deadline, kIfSet, kShown);
  visit("max_total", course.max_total, kRequired, kShown);
  visit("shard", course.shard.index, kRequired);
  visit("shards", course.shard.count, kRequired);
  visit("partial", course.partial);
  visit("has_reviews", course.has_reviews);
  visit("settings_hash", course.settings_hash);
  visit("class_hash", course.class_hash);
  visit("contents_hash", course.contents_hash);
  visit("problems", course.problems, kAlways, kShown);
  visit("marks", course.marks, Form{.one_line = true}, kShown);
  visit("students", course.students, kAlways, kShown);
  visit("notices", course.notices);
  visit("changes", course.changes, Form{.presence = Presence::always, .one_line = true});
  visit("sheet", course.sheet);
  visit("earlier", course.earlier);
  visit("encodings", course.encodings);
  visit("likeness", course.likenesses);
  visit("feedback_lms", course.feedback_lms);
}

}  // namespace gauntlet::inline model

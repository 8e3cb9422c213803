// What the report of a class holds besides its results.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace gauntlet::inline model {

// Something for the teacher to look at. Students never see these.
struct Notice {
  std::string problem;  // empty where it concerns no single problem
  std::string text;
  std::string remedy;
};

struct ClassProblem {
  std::string name;
  std::string title;
  double weight = 1;
  double max_score = 0;
  std::string fingerprint;  // of its cases, points, limits and checker
};

struct Student {
  std::string id;
  std::string name;
  std::string handed_in_as;         // the name in the download; empty if nothing was handed in
  std::string folder;               // below students/
  std::optional<double> total;      // nothing while a result has no score
  std::optional<double> raw_total;  // before penalties and overrides
  std::string override_reason;      // where the teacher set the total itself
  bool unsettled = false;           // a doubt about the files keeps the grade out of the LMS
  std::optional<std::size_t> sheet_row;
  std::vector<Notice> notices;
  std::vector<std::string> unused_files;
};

struct ScoreChange {
  std::string student;
  std::string problem;  // empty for the total
  std::optional<double> before;
  std::optional<double> after;
};

enum class Lms : std::uint8_t { canvas, moodle };
inline std::vector<std::string> names_of(Lms /*tag*/) { return {"canvas", "moodle"}; }

// The teacher's export from the LMS, whose grade column is to be filled in.
struct LmsSheet {
  Lms lms = Lms::canvas;
  char separator = ',';
  bool decimal_comma = false;
  std::size_t grade_column = 0;
  double points = 0;  // that full marks are worth in the LMS
  std::vector<std::vector<std::string>> rows;
};

// Part `index`, from 1, of `count`.
struct Shard {
  std::size_t index = 1;
  std::size_t count = 1;
};

struct ClassRecord {
  std::string title;
  std::string layout;  // of the download
  std::string deadline;
  double max_total = 0;
  Shard shard;
  std::string settings_hash;  // equal in the shards of one class, as is `class_hash`
  std::string class_hash;
  std::string contents_hash;  // of everyone's files; only a shard has it
  std::vector<ClassProblem> problems;
  std::vector<Student> students;  // the report has a result for each of these on each problem
  std::vector<Notice> notices;
  std::vector<ScoreChange> changes;  // since the report that this one replaced
  std::optional<LmsSheet> sheet;
};

}  // namespace gauntlet::inline model

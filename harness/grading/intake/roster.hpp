// The roster, which says who is in the class. It comes from an LMS's export or from a teacher's own
// list. The functions here find the columns of such a table by their titles.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "model/class_record.hpp"
#include "support/tables/csv.hpp"

namespace gauntlet::grading {

// One student, as a row of the roster describes them.
struct RosterEntry {
  std::string id;
  std::string name;
  std::vector<std::string> other_ids;  // user name, email, GitHub account
  std::string lms_id;                  // Canvas's user or Moodle's participant
  std::string lms_label;               // "Participant 73"
  std::vector<std::string> groups;     // the cells that may name their team
  std::string submitted;               // as written, and so is `extended_until`
  std::string extended_until;
  int line = 0;
  std::optional<std::size_t> sheet_row;
};

struct Roster {
  fs::path file;
  std::vector<RosterEntry> entries;
  bool has_times = false;
  bool times_are_vague = false;  // under a title such as "Timestamp", which a sign-up form has too
  std::optional<LmsSheet> sheet;
  std::vector<Notice> notices;
};

// Says which column gets the grades, in an export that has a column for each assignment.
struct GradeColumn {
  std::string title;
  bool must_exist = false;  // otherwise it is added if need be
  double points = 100;      // for a column that does not state its own
};

using ColumnIndex = std::optional<std::size_t>;

// The columns of a roster that were recognised.
struct RosterColumns {
  std::vector<std::size_t> ids;  // the best first
  ColumnIndex name;
  ColumnIndex first_name;
  ColumnIndex last_name;
  ColumnIndex group;
  ColumnIndex team;
  ColumnIndex submitted;
  bool submitted_is_vague = false;

  // How many were found.
  std::size_t count() const;
};

// Returns the column that has the earliest of these titles. The titles are given as fold_to_letters
// would return them.
ColumnIndex find_column(const CsvRow& header, const std::vector<std::string>& titles);
RosterColumns find_columns(const CsvRow& header);

// Returns the trimmed text of a cell. It is empty if the row is too short.
std::string cell_of(const CsvRow& row, ColumnIndex column);
RosterEntry read_roster_entry(const CsvRow& row, const RosterColumns& columns);

// Spells a number for a cell of the sheet.
std::string sheet_number(const LmsSheet& sheet, double value);

}  // namespace gauntlet::grading

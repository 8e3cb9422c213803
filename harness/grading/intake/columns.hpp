// Finds the columns of a list of students by their titles.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "grading/intake/roster.hpp"
#include "support/tables/csv.hpp"

namespace gauntlet::grading {

using ColumnIndex = std::optional<std::size_t>;

struct RosterColumns {
  std::vector<std::size_t> ids;  // the best first
  ColumnIndex name;
  ColumnIndex first_name;
  ColumnIndex last_name;
  ColumnIndex group;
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

}  // namespace gauntlet::grading

#include "grading/enrolment/read_roster.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "grading/lms/lms.hpp"
#include "support/encoding/unicode.hpp"
#include "support/error.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::grading {
namespace {

// The row near the top with the most known titles, or the first if none has any.
std::size_t find_header(const Csv& csv) {
  constexpr std::size_t kSearchedRows = 30;
  std::size_t best = 0;
  std::size_t most = 0;
  for (std::size_t i = 0; i < std::min(csv.rows.size(), kSearchedRows); ++i) {
    const std::size_t count = find_columns(csv.rows[i]).count();
    if (count > most) std::tie(best, most) = std::pair(i, count);
  }
  return best;
}

// Rows such as "2021001,张三" need no header.
bool is_bare_list(const Csv& csv) {
  return std::ranges::all_of(csv.rows, [](const CsvRow& row) {
    const std::string id = cell_of(row, 0);
    return row.cells.size() <= 2 && std::ranges::any_of(id, is_digit) && !contains(id, " ");
  });
}

Roster read_own_list(const Csv& csv, const fs::path& file) {
  const CsvRow& header = csv.rows.front();
  RosterColumns columns = find_columns(header);
  const bool has_header = !columns.ids.empty() || columns.name || columns.last_name;
  if (!has_header && !is_bare_list(csv)) {
    throw InputError(Diagnostic{file, header.line, 0, "no column is known to name the students",
                                "Title the columns 'id' and 'name' (or 学号 and 姓名)."});
  }
  if (!has_header) columns = {.ids = {0}, .name = 1};

  Roster roster{.file = file,
                .has_times = columns.submitted.has_value(),
                .times_are_vague = columns.submitted_is_vague};
  for (auto row = csv.rows.begin() + (has_header ? 1 : 0); row != csv.rows.end(); ++row) {
    if (has_header && row->cells == header.cells) continue;
    RosterEntry person = read_roster_entry(*row, columns);
    // A line of dashes, or the fence around a table that was pasted from a chat, is not a student.
    if (!fold_to_letters(person.id).empty()) {
      roster.entries.push_back(std::move(person));
    } else {
      roster.notices.push_back({.text = fmt::format("Line {} of {} names no student", row->line,
                                                    file.filename().string()),
                                .remedy = "Fill in its id, or remove it."});
    }
  }
  return roster;
}

// 2.02E+11 is what a spreadsheet leaves of a long student number.
bool was_rounded(const std::string& id) {
  return contains(lowercase(id), "e+") && parse_number(replace_all(id, ",", "."));
}

// Checks that the ids are usable and unique. A row that repeats another only adds its groups.
void check_entries(Roster& roster) {
  Diagnostics faults;
  std::map<std::string, std::size_t> seen;
  for (const RosterEntry& person : std::exchange(roster.entries, {})) {
    const auto fault = [&](const std::string& cause, const std::string& remedy) {
      faults.add({roster.file, person.line, 0,
                  fmt::format("'{}' {}", excerpt(person.id, 60), cause), remedy});
    };
    const auto [first, is_new] = seen.emplace(fold(person.id), roster.entries.size());
    RosterEntry& other =
        is_new ? roster.entries.emplace_back(person) : roster.entries[first->second];
    if (was_rounded(person.id)) {
      fault("is a student number that a spreadsheet has rounded",
            "Export the list again, and keep that column as text.");
    } else if (!is_new && (other.name != person.name || other.submitted != person.submitted ||
                           other.lms_id != person.lms_id || other.id == other.name)) {
      fault(fmt::format("is also on line {}", other.line),
            "Give each student one row and an id of their own.");
    }
    if (!is_new) {
      other.groups.insert(other.groups.end(), person.groups.begin(), person.groups.end());
    }
  }
  faults.throw_if_any();
}

Roster read_export_or_list(const Csv& csv, const fs::path& file, const GradeColumn& column) {
  for (const Lms& lms : lms_table()) {
    auto roster = lms.read_roster != nullptr ? lms.read_roster(csv, file, column) : std::nullopt;
    if (!roster) continue;
    if (roster->sheet) roster->sheet->lms = lms.name;
    return std::move(*roster);
  }
  return read_own_list(csv, file);
}

}  // namespace

Roster read_roster(const Csv& csv, const fs::path& file, const GradeColumn& column) {
  const auto header = csv.rows.begin() + static_cast<std::ptrdiff_t>(find_header(csv));
  const Csv table{csv.separator, {header, csv.rows.end()}};
  Roster roster = table.rows.empty() ? Roster{} : read_export_or_list(table, file, column);
  if (roster.entries.empty()) {
    throw InputError(file, "lists no students", "Write a row of titles, then a row for each.");
  }
  check_entries(roster);
  return roster;
}

}  // namespace gauntlet::grading

#include "grading/marks_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <map>
#include <set>
#include <span>
#include <utility>

#include "grading/intake/roster.hpp"
#include "support/encoding/unicode.hpp"
#include "support/printable.hpp"
#include "support/tables/numbers.hpp"

namespace gauntlet::grading {
namespace {

struct MarkColumns {
  RosterColumns who;
  std::vector<ColumnIndex> items;
  ColumnIndex comment;

  std::size_t count() const {
    const auto found = std::ranges::count_if(items, &ColumnIndex::has_value);
    return static_cast<std::size_t>(found) + (who.ids.empty() ? 0 : 1) + (comment ? 1 : 0);
  }
};

// The columns with exactly this title or, if there are none, with a remark after it: "Style (20)".
std::vector<std::size_t> columns_titled(const CsvRow& header, const std::string& title) {
  std::vector<std::size_t> exact;
  std::vector<std::size_t> remarked;
  for (std::size_t i = 0; i < header.cells.size(); ++i) {
    const std::string text = fold(header.cells[i]);
    if (fold_to_letters(text) == fold_to_letters(title)) exact.push_back(i);
    if (fold_to_letters(text.substr(0, text.find_first_of("([/"))) == fold_to_letters(title)) {
      remarked.push_back(i);
    }
  }
  return exact.empty() ? remarked : exact;
}

MarkColumns mark_columns(CsvRow header, const std::vector<Mark>& marks) {
  MarkColumns columns;
  for (const Mark& mark : marks) {
    const std::vector<std::size_t> found = columns_titled(header, mark.name);
    columns.items.push_back(found.size() == 1 ? ColumnIndex(found.front()) : std::nullopt);
  }
  // An item may have a title that means something else in a roster, such as "repository".
  for (const ColumnIndex& item : columns.items) {
    if (item) header.cells[*item].clear();
  }
  const ColumnIndex own_id = find_column(header, {"id"});
  columns.who = find_columns(header);
  if (own_id) columns.who.ids = {*own_id};
  columns.comment = find_column(header, {"comment", "comments", "feedback"});
  return columns;
}

class MarksReader {
 public:
  MarksReader(const Assignment& assignment, std::vector<ClassMember>& members)
      : assignment_(assignment),
        members_(members),
        index_(members),
        csv_(load_csv(assignment.marks_file, assignment.encodings)) {
    for (std::size_t i = 0; i < members.size(); ++i) {
      const std::string& id = members[i].student.id;
      if (std::ranges::all_of(id, is_digit)) by_number_[without_leading_zeros(id)].push_back(i);
    }
    by_number_.erase("");
  }

  void read() {
    if (csv_.rows.empty()) return;
    const std::size_t header = read_header();
    for (const CsvRow& row : csv_.rows) {
      written_ids_.insert(read_roster_entry(row, columns_.who).id);
    }
    Diagnostics faults;
    for (std::size_t i = header + 1; i < csv_.rows.size(); ++i) {
      if (csv_.rows[i].cells == csv_.rows[header].cells) continue;
      faults.attempt([&] { read_row(csv_.rows[i], csv_.rows[header].cells.size()); });
    }
    faults.throw_if_any();
  }

 private:
  [[noreturn]] void fail(const CsvRow& row, std::string cause, std::string remedy) const {
    throw InputError(
        Diagnostic{assignment_.marks_file, row.line, 0, std::move(cause), std::move(remedy)});
  }

  // The header is the row near the top with the most known titles.
  std::size_t read_header() {
    constexpr std::size_t kSearchedRows = 30;
    std::size_t best = 0;
    columns_ = mark_columns(csv_.rows.front(), assignment_.marks);
    for (std::size_t i = 1; i < std::min(csv_.rows.size(), kSearchedRows); ++i) {
      MarkColumns columns = mark_columns(csv_.rows[i], assignment_.marks);
      if (columns.count() > columns_.count()) std::tie(best, columns_) = std::pair(i, columns);
    }
    const CsvRow& header = csv_.rows[best];
    if (columns_.who.ids.empty()) {
      fail(header, "there is no column 'id'",
           "Give that title to the column of the students' ids.");
    }
    for (std::size_t i = 0; i < columns_.items.size(); ++i) {
      if (columns_.items[i]) continue;
      const std::string& name = assignment_.marks[i].name;
      fail(
          header,
          fmt::format("there is {} column '{}'",
                      columns_titled(header, name).empty() ? "no" : "more than one", name),
          "Each item under 'marks' in the assignment needs one column with its name as the title.");
    }
    return best;
  }

  // 413 may be one student's id or number in the LMS, and also what is left of another's 0413.
  std::vector<std::size_t> members_with_id(const std::string& id) const {
    std::vector<std::size_t> found = index_.find(id);
    const auto same = by_number_.find(without_leading_zeros(id));
    if (same == by_number_.end() || (id.starts_with('0') && !found.empty())) return found;
    const bool is_whole_id = found.size() == 1 && members_[found.front()].student.id == id;
    for (const std::size_t other : same->second) {
      // Where both 413 and 0413 are ids and each has its row, there is no doubt.
      const bool has_own_row = is_whole_id && written_ids_.contains(members_[other].student.id);
      if (!has(found, other) && !has_own_row) found.push_back(other);
    }
    return found;
  }

  // The name decides where a spreadsheet has shortened a long id to a number such as 2.02E+11.
  std::size_t member_of(const CsvRow& row) const {
    const RosterEntry entry = read_roster_entry(row, columns_.who);
    const std::vector<std::size_t> named = index_.find(entry.name);
    std::vector<std::size_t> found = members_with_id(entry.id);
    const bool is_shortened =
        contains(entry.id, "E+") && parse_number(replace_all(entry.id, ",", "."));
    if (found.empty() && is_shortened) found = named;
    if (!named.empty() && !found.empty()) {
      std::erase_if(found, [&](std::size_t one) { return !has(named, one); });
      if (found.empty()) {
        fail(row,
             fmt::format("the id '{}' and the name '{}' belong to different students",
                         excerpt(entry.id, 60), excerpt(entry.name, 60)),
             "Correct one of them. If a single column was sorted, check every row.");
      }
    }
    if (found.size() == 1) return found.front();
    if (is_shortened) {
      fail(row, fmt::format("the spreadsheet has shortened an id to {}", excerpt(entry.id, 60)),
           "Set the column's format to text, and type the id again.");
    }
    std::vector<std::string> ids;
    for (std::size_t i = 0; i < members_.size(); ++i) {
      if (found.empty() || has(found, i)) ids.push_back(members_[i].student.id);
    }
    fail(row,
         fmt::format("{} has the id '{}'", found.empty() ? "no student" : "more than one student",
                     excerpt(entry.id, 60)),
         found.empty()
             ? "Correct the id, or remove the row. " + suggest(entry.id, ids)
             : "Write the whole id, with any zeros at its start, and save the column as text. Or "
               "add a column 'name'.");
  }

  std::optional<double> mark_in(const CsvRow& row, std::size_t item) const {
    const Mark& mark = assignment_.marks[item];
    const std::string cell = cell_of(row, columns_.items[item]);
    if (cell.empty()) return std::nullopt;
    const std::optional<LocalNumber> number = parse_local_number(cell);
    const std::string subject = fmt::format("the mark '{}' for {}", excerpt(cell, 40), mark.name);
    const std::string remedy = fmt::format(
        "Write a number from 0 to {}, or leave the cell empty until you have marked it.",
        format_number(mark.max_score, 6));
    if (!number && !parse_number(cell)) fail(row, subject + " is not a number", remedy);
    const double value = number ? number->value : parse_number(cell).value_or(0);
    if (value < 0 || value > mark.max_score) fail(row, subject + " is out of range", remedy);
    if (number && number->is_ambiguous && value * 1000 <= mark.max_score) {
      fail(row, subject + " can be read in two ways", "Write it without a mark for thousands.");
    }
    return value;
  }

  // A comma that was typed into a table of commas moves every later cell by one column.
  void check_cells(const CsvRow& row, std::size_t width) const {
    const bool is_too_wide =
        std::ranges::any_of(std::span(row.cells).subspan(std::min(width, row.cells.size())),
                            [](const std::string& cell) { return !trim_unicode(cell).empty(); });
    const std::string comment = cell_of(row, columns_.comment);
    const bool may_be_decimals = csv_.separator == ',' && !columns_.items.empty() &&
                                 !comment.empty() && std::ranges::all_of(comment, is_digit);
    if (!is_too_wide && !may_be_decimals) return;
    fail(row,
         is_too_wide ? "this row has more cells than the header"
                     : "the comment is only a number, so it may be the decimals of a mark",
         fmt::format("Write a mark as 7.5, and put double quotes around a comment that has '{}'.",
                     printable_line({&csv_.separator, 1})));
  }

  void read_row(const CsvRow& row, std::size_t width) {
    const std::string comment = cell_of(row, columns_.comment);
    const auto is_filled = [&](const ColumnIndex& column) { return !cell_of(row, column).empty(); };
    // Such a row may be that of a student who has left, and says nothing.
    if (comment.empty() && std::ranges::none_of(columns_.items, is_filled)) return;
    check_cells(row, width);
    const std::size_t member = member_of(row);
    Student& student = members_[member].student;
    if (const auto [first, is_new] = lines_.emplace(member, row.line); !is_new) {
      fail(row, fmt::format("'{}' has marks on line {} already", student.id, first->second),
           "Keep one of the two rows.");
    }
    for (std::size_t i = 0; i < student.marks.size(); ++i) student.marks[i].given = mark_in(row, i);
    if (comment == "#NAME?" || comment == "#VALUE!" || comment == "#ERROR!") {
      fail(row, "the spreadsheet took the comment for a formula, and saved " + comment,
           "Type it again, with an apostrophe in front.");
    }
    // A spreadsheet may keep the apostrophe that stops "- good" from being a formula.
    const bool is_guarded = comment.starts_with('\'') && !is_written_as_it_is(comment.substr(1));
    student.comment = comment.substr(is_guarded ? 1 : 0);
  }

  const Assignment& assignment_;
  std::vector<ClassMember>& members_;
  MemberIndex index_;
  std::map<std::string, std::vector<std::size_t>> by_number_;
  Csv csv_;
  MarkColumns columns_;
  std::set<std::string> written_ids_;
  std::map<std::size_t, int> lines_;  // of the members that have a row so far
};

}  // namespace

void read_marks(const Assignment& assignment, std::vector<ClassMember>& members) {
  for (ClassMember& member : members) member.student.marks = assignment.marks;
  if (fs::exists(assignment.marks_file)) MarksReader(assignment, members).read();
}

bool start_marks_file(const Assignment& assignment, const std::vector<ClassMember>& members) {
  const fs::path& file = assignment.marks_file;
  if (file.empty() || fs::exists(fs::symlink_status(file))) return false;
  const bool has_names = std::ranges::any_of(members, [](const ClassMember& member) {
    return !member.student.name.empty() && member.student.name != member.student.id;
  });
  std::vector<std::string> header = {"id"};
  for (const Mark& mark : assignment.marks) header.push_back(mark.name);
  header.emplace_back("comment");
  std::vector<std::vector<std::string>> rows = {header};
  if (has_names) rows.front().emplace_back("name");
  for (const ClassMember& member : members) {
    std::vector<std::string>& row = rows.emplace_back(header.size());
    row.front() = member.student.id;
    if (has_names) row.push_back(member.student.name);
  }
  std::error_code reported_below;
  fs::create_directories(file.parent_path(), reported_below);
  // Shards may start at the same time, and only one of them makes the file.
  const Fd made(::open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (made) write_all(made.get(), to_csv(rows));
  if (made || errno == EEXIST) return static_cast<bool>(made);
  throw InputError(file, fmt::format("cannot be written: {}", std::strerror(errno)),
                   "Name another place under 'marks' in the assignment.");
}

}  // namespace gauntlet::grading

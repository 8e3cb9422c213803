#include "grading/enrolment/attempt_times.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <set>
#include <utility>

#include "grading/enrolment/attempt_order.hpp"
#include "grading/enrolment/read_roster.hpp"
#include "source/programs.hpp"
#include "support/encoding/unicode.hpp"
#include "support/error.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::grading {
namespace {

constexpr const char* kEveryone = "*";

enum class KnownTimes : std::uint8_t { keep, replace };

bool states_time(const RosterEntry& row) { return !row.submitted.empty() && row.submitted != "-"; }

// Finds the attempt that a student's last time belongs to. That is the one that is known to be the
// last, or else the only one without a time, if all others are known to be before that time.
const Upload* last_attempt(const std::vector<Upload*>& uploads, Instant time, const Terms& terms) {
  const auto follows_the_rest = [&](const Upload& upload, const Upload& as) {
    return std::ranges::all_of(uploads, [&](const Upload* other) {
      return other->copy_group == upload.copy_group || is_known_before(*other, as, terms);
    });
  };
  const Upload stated{.time = time};
  for (const Upload* upload : uploads) {
    const bool is_vague = upload->time_row == TimeRow::for_everyone;
    if (follows_the_rest(*upload, *upload) && (!is_vague || follows_the_rest(*upload, stated))) {
      return upload;
    }
  }
  const Upload* found = nullptr;
  for (const Upload* upload : uploads) {
    if (upload->time || !follows_the_rest(*upload, stated)) continue;
    if (found != nullptr && found->copy_group != upload->copy_group) return nullptr;
    found = upload;
  }
  return found;
}

// The roster may date files as late that the teacher says were in an earlier download already. The
// student may have saved them again, or the teacher's time may be wrong.
void doubt_later_time(ClassMember& member, const std::vector<Upload*>& copies, Instant time) {
  const auto is_contradicted = [&](const Upload* upload) {
    return upload->time_row == TimeRow::for_everyone &&
           lateness_of(member.terms, upload->time).percent <
               lateness_of(member.terms, time).percent;
  };
  const auto earlier = std::ranges::find_if(copies, is_contradicted);
  if (copies.size() < 2 || earlier == copies.end()) return;
  unsettle(member.student,
           {.text = fmt::format(
                "The roster's time, {}, is later than your time for '{}', which has the same files",
                format_time(time, member.terms.time_zone), (*earlier)->origin.download),
            .remedy = times_remedy(member.student.id, {*earlier})});
}

// `lms` is set where the time can only be about work from that LMS.
void give_last_time(ClassMember& member, Instant time, KnownTimes known, const std::string& lms) {
  std::vector<Upload*> uploads;
  for (Upload& upload : member.attempts) {
    const bool has_own_row =
        known == KnownTimes::replace && upload.time_row == TimeRow::for_student;
    if (!has_own_row && (lms.empty() || upload.origin.lms == lms)) uploads.push_back(&upload);
  }
  if (uploads.empty()) return;
  const Upload* const last = has_several_downloads(member.attempts)
                                 ? last_attempt(uploads, time, member.terms)
                                 : &member.attempts.back();
  if (last == nullptr) return;
  std::erase_if(uploads, [&](const Upload* upload) {
    return upload != last && (last->copy_group == 0 || upload->copy_group != last->copy_group);
  });
  // The time of an emailed copy says nothing about the one in the LMS.
  source::keep_if_any(uploads, [](const Upload* upload) { return upload->origin.lms.empty(); });
  if (known == KnownTimes::keep) doubt_later_time(member, uploads, time);
  for (Upload* upload : uploads) {
    if (known == KnownTimes::keep && upload->time && upload->time_row != TimeRow::for_everyone) {
      continue;
    }
    upload->time = time;
    upload->time_row = TimeRow::none;
  }
}

class TimeKeeper {
 public:
  TimeKeeper(std::string zone, const std::vector<std::string>& downloads,
             std::vector<ClassMember>& members)
      : zone_(std::move(zone)), downloads_(downloads), members_(members), index_(members) {}

  // Applies the rows that name a download, and takes them out of the table. It returns whether any
  // row is left to read.
  bool take_download_rows(Csv& csv, const fs::path& file) {
    const auto header = std::ranges::find_if(csv.rows, [](const CsvRow& row) {
      return find_column(row, {"download"}) && find_columns(row).submitted;
    });
    if (header == csv.rows.end()) return true;
    const ColumnIndex column = find_column(*header, {"download"});
    const RosterColumns columns = find_columns(*header);
    std::vector<CsvRow> left = {*header};
    for (auto row = header + 1; row != csv.rows.end(); ++row) {
      const RosterEntry entry = read_roster_entry(*row, columns);
      if (cell_of(*row, column).empty() && entry.id != kEveryone) {
        if (!fold_to_letters(entry.id).empty()) left.push_back(*row);
      } else if (states_time(entry)) {
        faults_.attempt([&] { apply_download_row(entry, cell_of(*row, column), file); });
      }
    }
    faults_.throw_if_any();
    csv.rows = std::move(left);
    return csv.rows.size() > 1;
  }

  void apply(const Roster& times, KnownTimes known) {
    const std::string lms = times.sheet && has_work_from(times.sheet->lms) ? times.sheet->lms : "";
    for (const RosterEntry& row : times.entries) {
      if (!states_time(row)) continue;
      const std::vector<std::size_t> who = index_.find(row.id);
      // Moodle writes dates in the teacher's language.
      if (times.sheet && (who.size() != 1 || !parse_time(row.submitted, zone_))) {
        if (who.size() == 1) members_[who.front()].unread_times = {row.submitted};
        continue;
      }
      faults_.attempt([&] {
        const Instant time = time_in(row, times.file);
        give_last_time(member_in(row, times.file), time, known, lms);
      });
    }
    faults_.throw_if_any();
  }

 private:
  bool has_work_from(const std::string& lms) const {
    return downloads_.size() > 1 && std::ranges::any_of(members_, [&](const ClassMember& member) {
             return std::ranges::any_of(
                 member.attempts, [&](const Upload& upload) { return upload.origin.lms == lms; });
           });
  }

  Instant time_in(const RosterEntry& row, const fs::path& file) const {
    if (const auto time = parse_time(row.submitted, zone_)) return *time;
    throw InputError(Diagnostic{
        file, row.line, 0,
        fmt::format("'{}' is not a time, or can be read in two ways", excerpt(row.submitted, 60)),
        "Write it as 2026-03-04 21:30."});
  }

  ClassMember& member_in(const RosterEntry& row, const fs::path& file) {
    const std::vector<std::size_t> who = index_.find(row.id);
    if (who.size() == 1) return members_[who.front()];
    throw InputError(Diagnostic{file, row.line, 0,
                                fmt::format("the class has {} called '{}'",
                                            plural(who.size(), "student"), excerpt(row.id, 60)),
                                "Use the ids that --dry-run shows."});
  }

  // The teacher may write a download's whole path, of which its name is the end.
  std::string download_called(std::string written, const RosterEntry& row,
                              const fs::path& file) const {
    written.erase(written.find_last_not_of('/') + 1);
    for (const std::string& name : downloads_) {
      if (written == name || written.ends_with("/" + name)) return name;
    }
    throw InputError(Diagnostic{file, row.line, 0,
                                fmt::format("no download is called '{}'", excerpt(written, 60)),
                                suggest(written, downloads_)});
  }

  void apply_download_row(const RosterEntry& row, const std::string& written,
                          const fs::path& file) {
    const auto fault = [&](const std::string& cause, const std::string& remedy) {
      return InputError(Diagnostic{file, row.line, 0, cause, remedy});
    };
    const Instant time = time_in(row, file);
    const std::string download = download_called(written, row, file);
    ClassMember* const member = row.id == kEveryone ? nullptr : &member_in(row, file);
    const std::string id = member != nullptr ? member->student.id : row.id;
    if (!seen_.emplace(id, download).second) {
      throw fault(fmt::format("'{}' has a second time for '{}'", id, download),
                  "Keep one of the two.");
    }
    if (member == nullptr && !give_to_everyone(download, time)) {
      throw fault(fmt::format("the LMS has said which work in '{}' is late", download),
                  "Give the times of single students instead.");
    }
    if (member != nullptr && !give_to_student(member->attempts, download, time)) {
      throw fault(fmt::format("'{}' has no work from '{}'", download, id),
                  "Check the student and the download with --dry-run.");
    }
  }

  bool give_to_everyone(const std::string& download, Instant time) {
    for (ClassMember& member : members_) {
      for (Upload& upload : member.attempts) {
        if (upload.origin.download != download) continue;
        if (is_marked_by_lms(upload)) return false;
        if (upload.time) continue;
        upload.time = time;
        upload.time_row = TimeRow::for_everyone;
      }
    }
    return true;
  }

  // Copies with the same serial number are surely one upload, so they share the time.
  static bool give_to_student(std::vector<Upload>& attempts, const std::string& download,
                              Instant time) {
    const auto last = std::find_if(attempts.rbegin(), attempts.rend(), [&](const Upload& upload) {
      return upload.origin.download == download;
    });
    if (last == attempts.rend()) return false;
    for (Upload& upload : attempts) {
      const bool is_same = upload.copy_group == last->copy_group && upload.origin.serial > 0 &&
                           upload.origin.serial == last->origin.serial && !upload.time;
      if (&upload != &*last && !is_same) continue;
      upload.time = time;
      upload.time_row = TimeRow::for_student;
    }
    return true;
  }

  std::string zone_;
  const std::vector<std::string>& downloads_;
  std::vector<ClassMember>& members_;
  MemberIndex index_;
  std::set<std::pair<std::string, std::string>> seen_;
  Diagnostics faults_;
};

std::string as_csv_cell(const std::string& text) {
  const bool is_plain = text.find_first_of(",\"") == std::string::npos;
  return is_plain ? text : '"' + replace_all(text, "\"", "\"\"") + '"';
}

}  // namespace

void add_times(const Assignment& assignment, const Roster* roster,
               const std::vector<std::string>& downloads, std::vector<ClassMember>& members) {
  TimeKeeper keeper(assignment.time_zone, downloads, members);
  Csv csv = assignment.times.empty() ? Csv{} : load_csv(assignment.times, assignment.encodings);
  const bool has_rows =
      !assignment.times.empty() && keeper.take_download_rows(csv, assignment.times);
  if (roster != nullptr && roster->has_times && !roster->times_are_vague && assignment.deadline) {
    keeper.apply(*roster, KnownTimes::keep);
  }
  if (!has_rows) return;
  const Roster times = read_roster(csv, assignment.times);
  if (!times.has_times) {
    throw InputError(assignment.times, "has no column of times",
                     "Title the columns 'id' and 'submitted'.");
  }
  keeper.apply(times, KnownTimes::replace);
}

void take_lms_extension(const std::string& written, ClassMember& member) {
  Terms& terms = member.terms;
  if (written.empty() || !terms.deadline) return;
  if (const auto until = parse_deadline(written, terms.time_zone)) return extend(terms, *until);
  const auto costs_points = [&](const Upload& attempt) {
    return lateness_of(terms, attempt.time).percent > 0;
  };
  if (terms.extended || std::ranges::none_of(member.attempts, costs_points)) {
    return;
  }
  unsettle(member.student,
           {.text = fmt::format("The LMS has an extension until '{}', which cannot be read",
                                excerpt(written, 80)),
            .remedy = "Add it to 'extensions' in the assignment."});
}

void doubt_unread_times(ClassMember& member) {
  if (member.unread_times.empty() || member.attempts.empty()) return;
  const Terms& terms = member.terms;
  const bool may_cost =
      !member.attempts.back().time && terms.deadline && terms.late != LatePolicy{};
  if (!may_cost && member.unread_times.size() == 1) return;
  unsettle(member.student,
           {.text = fmt::format("The LMS's time '{}' cannot be read",
                                excerpt(member.unread_times.back(), 80)),
            .remedy = "Set the LMS to English and download again. For a single attempt, you can "
                      "also add its time to the CSV that 'times' names in the assignment."});
}

std::string times_remedy(const std::string& student, const std::vector<const Upload*>& uploads) {
  std::vector<std::string> rows;
  rows.reserve(uploads.size());
  for (const Upload* upload : uploads) {
    rows.push_back(
        fmt::format("'{},TIME,{}'", as_csv_cell(student), as_csv_cell(upload->origin.download)));
  }
  return fmt::format(
      "Add {} to the CSV that 'times' names in the assignment, under the titles "
      "'id,submitted,download'.{}",
      join(rows, " and "),
      std::ranges::any_of(uploads,
                          [](const Upload* one) { return is_marked_by_lms(*one) || one->time; })
          ? ""
          : " The id * gives one time to a whole download.");
}

}  // namespace gauntlet::grading

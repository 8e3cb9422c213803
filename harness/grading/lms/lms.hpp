// What Gauntlet must know about a learning management system (LMS). Each LMS is one `Lms` value,
// made in a file of its own and listed in the table at the end of this file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grading/intake/layouts.hpp"
#include "grading/intake/roster.hpp"

namespace gauntlet::grading {

// What an LMS puts into the name of a file or folder in its download.
struct LmsName {
  std::string student;  // a name or a user name
  std::string lms_id;
  std::string file;             // as the student named it; empty for a folder or a receipt
  std::string attempt;          // tells one attempt from another, where the download holds several
  std::optional<Instant> time;  // empty also where `attempt` is a time that cannot be read
  bool marked_late = false;
  std::string id;    // a student number or user name, where `student` holds one beside the name
  std::string name;  // `student` without that id
  std::int64_t serial = 0;    // as in Origin
  std::string feedback_name;  // as in Origin; empty if the LMS takes no page for this file
};

// Only `name` is required. A function that is left null is not called.
struct Lms {
  std::string name;  // in reports, and for `gauntlet report --format`

  // Returns nothing if the LMS did not write this name. Times are in `zone`.
  std::optional<LmsName> (*parse_name)(const std::string& name, const std::string& zone) = nullptr;
  // Says whose each entry is, or returns nothing if the download is not from this LMS. It is needed
  // only where `parse_name` is not enough.
  std::optional<Claims> (*read_download)(const std::vector<TopEntry>& entries,
                                         const DownloadOptions& options) = nullptr;
  // Recognises the names of an LMS whose download is read like any folder of archives.
  bool (*is_archive_name)(const std::string& name) = nullptr;
  // Whether another LMS's names can be mistaken for this one's. The other LMS then wins.
  bool has_ambiguous_names = false;
  std::vector<std::string> extra_files;  // that it adds to a download, and that are nobody's work
  bool marks_late_work = false;          // in place of giving submission times
  // A team's name stands beside the id of one member, and that member's grade goes to them all.
  bool team_has_member_id = false;
  bool has_own_late_policy = false;  // which it applies to imported grades too
  bool takes_comments = false;       // in a column of the file to upload, if that is turned on
  bool takes_extra_credit = false;   // a grade above the maximum

  // Reads the export that lists the class, whose first row is the header. It returns nothing if
  // the table is not from this LMS. The roster's sheet, with the grades, becomes `upload_file`.
  std::optional<Roster> (*read_roster)(const Csv& csv, const fs::path& file,
                                       const GradeColumn& column) = nullptr;
  std::string upload_file;
  std::string upload_advice;  // shown below the name of that file

  // Where to upload feedback.zip. An LMS that has this also sets `feedback_name` in `parse_name`.
  std::string feedback_advice;
  // Names the page of a student, for an LMS that takes one even if they handed nothing in there.
  std::string (*feedback_name_of)(const std::string& student, const std::string& lms_id) = nullptr;
};

// The functions below are for the files of the LMSs.

// The claims of the entries that `parse` can read, or nothing if those are fewer than half.
std::optional<Claims> claims_by_lms_name(
    const std::vector<TopEntry>& entries,
    const std::function<std::optional<LmsName>(const TopEntry&)>& parse);
// Whether any LMS adds a file of this name to its downloads.
bool is_lms_extra(const TopEntry& entry);

bool is_all_digits(std::string_view text);
// Whether the text has the form 2026-03-04-09-08-07.
bool is_stamp(std::string stamp);
// Joins the parts from `first` up to, but without, `last`.
std::string join_parts(const std::vector<std::string>& parts, std::size_t first, std::size_t last,
                       std::string_view separator);
[[noreturn]] void refuse_moved_columns(const fs::path& file, const std::string& lms);

// The table of LMSs. To add one, write its file, declare its function here and give it a row.
Lms canvas_lms();
Lms gradescope_lms();
Lms moodle_lms();
Lms vpl_lms();
Lms blackboard_lms();
Lms brightspace_lms();
Lms chaoxing_lms();

// The rows are tried in this order, for a download and for a roster.
inline const std::vector<Lms>& lms_table() {
  static const std::vector<Lms> table = {
      canvas_lms(),     gradescope_lms(),  moodle_lms(),   vpl_lms(),
      blackboard_lms(), brightspace_lms(), chaoxing_lms(),
  };
  return table;
}

// The row of this name. Any other name, such as the layout "flat", gives a row with the defaults.
const Lms& find_lms(const std::string& name);

}  // namespace gauntlet::grading

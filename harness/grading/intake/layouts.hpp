// The parts of a download, and the rules for one that no LMS has named. A layout is a way to tell
// whose each entry of a download is.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "grading/intake/work.hpp"

namespace gauntlet::grading {

// All that a download holds under one label, which is usually the work of one student.
struct Submission {
  std::string label;      // the folder's name, or the name in the download
  bool from_lms = false;  // the LMS wrote the label, so it holds nothing but the name
  std::string name;       // where the download gives one besides
  std::string lms_id;
  std::vector<std::string> ids;           // student number, email
  std::vector<Upload> attempts;           // the earliest first
  std::vector<std::string> unread_times;  // as the LMS wrote them
  bool names_problem = false;  // its files are named like ann_rooks.c, and not like ann.c
  bool holds_several = false;  // it may hold the separate work of several students
  std::string team_folder;     // the folder around it, if that may be the work of a whole team
  std::string section;         // the folder or archive around it, if that was opened
  std::vector<std::string> inner_labels;  // of its entries that are named as submissions are
};

struct DownloadOptions {
  std::vector<std::string> problem_names;  // not part of a student's name in a flat folder
  std::vector<std::string> extensions;     // of sources, in lower case
  std::vector<fs::path> excluded;          // canonical: the output folder, the roster, the problems
  std::vector<std::string> encodings = default_encodings();
  std::string time_zone;             // of the LMS's times
  bool problem_comes_first = false;  // in a flat folder's names; read_download finds out
  bool may_be_a_students = false;    // then a student's limits hold, and no link is followed
  bool may_be_empty = false;         // as a folder for emailed work is, beside other downloads
  // Whether a name is a student's, or a group's, on the roster. Both are empty without a roster.
  std::function<bool(const std::string&)> is_student;
  std::function<bool(const std::string&)> is_group;
};

// A file or folder at the top of a download.
struct TopEntry {
  SubmittedFile file;  // without a path if all of it was refused
  bool is_folder = false;
  std::vector<RefusedEntry> refused;
};

// A claim says that one entry belongs to one attempt of a student.
struct Claim {
  std::size_t entry = 0;
  std::string part;   // the folder within the entry, if that holds several attempts
  std::string owner;  // equal for the claims of one student
  Submission who;     // without attempts
  std::string attempt;
  std::optional<Instant> time;
  bool marked_late = false;
  std::optional<std::string> file;  // its name within the attempt; nothing for a receipt
  std::string unread_time;          // as the LMS wrote it
  Origin origin;                    // as far as the entry's name tells it
};

using Claims = std::vector<Claim>;

// An entry that is not plainly a submission: a document, a backup, a program without a name.
struct Stray {
  TopEntry entry;
  Submission who;  // whom its name may stand for; the label may be empty
  bool may_be_program = false;
  bool is_named_like_work = false;  // as ann_rooks.txt and ann.c.bak are
};

Stray describe_stray(TopEntry entry, const DownloadOptions& options);

// Claims a folder, an archive or a source file for the student that it is named after. It returns
// nothing for other files, and for a file that is named only after a problem.
std::optional<Claim> claim_by_name(const TopEntry& entry, const DownloadOptions& options);
bool is_source_name(const std::string& name, const DownloadOptions& options);
// Whether a file or folder is named for a problem, or is called main or src.
bool is_project_part(const std::string& name, const DownloadOptions& options);
// Whether more files are named like rooks_ann.c than like ann_rooks.c.
bool names_start_with_problems(const std::vector<TopEntry>& entries,
                               const DownloadOptions& options);

}  // namespace gauntlet::grading

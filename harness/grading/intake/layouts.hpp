// The readers of the layouts. Each says whose the entries at the top of a download are.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grading/intake/download.hpp"

namespace gauntlet::grading {

struct TopEntry {
  HandedFile file;  // without a path if all of it was refused
  bool is_folder = false;
  std::vector<RefusedEntry> refused;
};

// That one entry belongs to an attempt of a student.
struct Claim {
  std::size_t entry = 0;
  std::string owner;  // equal for the claims of one student
  HandIn who;         // without attempts
  std::string attempt;
  std::optional<Instant> time;
  bool marked_late = false;
  std::optional<std::string> file;  // its name within the attempt; nothing for a receipt
};

struct Reading {
  Layout layout = Layout::folders;
  std::vector<Claim> claims;
};

// Nothing unless most entries are named as one LMS names them.
std::optional<Reading> read_lms_layout(const std::vector<TopEntry>& entries,
                                       const DownloadOptions& options);
// Takes a folder, an archive or a source as a student's, if its name leaves something to go by.
std::optional<Claim> claim_by_name(const TopEntry& entry, const DownloadOptions& options);
bool is_source_name(const std::string& name, const DownloadOptions& options);
// Whether more are named like rooks_ann.c than like ann_rooks.c.
bool names_start_with_problems(const std::vector<TopEntry>& entries,
                               const DownloadOptions& options);
// The name of a layout that is no LMS's own, or is Chaoxing's.
Layout plain_layout(const std::vector<TopEntry>& entries);
// Whether the LMS added the file: an index, or metadata.
bool is_lms_extra(const TopEntry& entry);

}  // namespace gauntlet::grading

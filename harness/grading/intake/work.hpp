// The files that one student submitted at one time, unpacked and sorted from their litter.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "support/archive/extract.hpp"
#include "support/tables/times.hpp"

namespace gauntlet::grading {

struct SubmittedFile {
  std::string name;  // the relative path that the student gave it
  fs::path path;
};

// Where an upload was found. With several downloads, this is what tells their attempts apart.
struct Origin {
  std::string download;  // its name, which no other download of the run has
  std::string lms;       // that named the upload; it is empty for emailed work
  std::string lms_id;
  std::int64_t serial = 0;    // above 0 if the LMS numbers uploads in the order of time
  std::string feedback_name;  // under which the LMS takes back a page about this upload
};

// The row of the teacher's times that names an upload's download, if one gave the upload its time.
enum class TimeRow : std::uint8_t { none, for_everyone, for_student };

struct Upload {
  std::optional<Instant> time;       // from the LMS or the teacher, never from a file's date
  bool marked_late = false;          // by the LMS
  std::vector<SubmittedFile> files;  // folders and archives too; a folder's name may be empty
  std::vector<RefusedEntry> refused;
  Origin origin;
  TimeRow time_row = TimeRow::none;
  std::size_t copy_group = 0;  // a number above 0 that it shares with its copies in other downloads
};

// A file that is not plainly part of the work. It is tried only where the rest fails.
struct AsideFile {
  // Where it was found: in an archive that is not named as one, in or as litter, or at the top of a
  // folder of other people's code.
  enum class Place : std::uint8_t { archive, litter, library };

  SubmittedFile file;
  Place place = Place::litter;
};

// All that an attempt holds.
struct Work {
  std::vector<SubmittedFile> files;  // the regular files, in the order of their names
  std::vector<AsideFile> set_aside;
  std::vector<std::string> litter;    // the outermost names; a folder's ends in a slash
  std::vector<std::string> unpacked;  // those of `files` that proved to be archives
  std::vector<RefusedEntry> refused;
};

// Walks the folders, unpacks the archives below `scratch`, and leaves out whatever is `excluded`.
// A link, or an archive that is damaged or past a limit, is listed as refused.
Work open_attempt(const Upload& attempt, const fs::path& scratch,
                  const std::vector<std::string>& encodings = default_encodings(),
                  const std::vector<fs::path>& excluded = {});

}  // namespace gauntlet::grading

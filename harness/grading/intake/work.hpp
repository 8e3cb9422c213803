// The files that one student submitted at one time, unpacked and without litter.
#pragma once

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

struct Upload {
  std::optional<Instant> time;       // from the LMS or the teacher, never from a file's date
  bool marked_late = false;          // by the LMS
  std::vector<SubmittedFile> files;  // folders and archives too; a folder's name may be empty
  std::vector<RefusedEntry> refused;
};

// The regular files of an attempt, in the order of their names.
struct Work {
  std::vector<SubmittedFile> files;
  std::vector<RefusedEntry> refused;
};

// Walks the folders, unpacks the archives below `scratch`, and leaves out litter and whatever is
// `excluded`. A link, or an archive that is damaged or past a limit, is listed as refused.
Work open_attempt(const Upload& attempt, const fs::path& scratch,
                  const std::vector<std::string>& encodings = default_encodings(),
                  const std::vector<fs::path>& excluded = {});

}  // namespace gauntlet::grading

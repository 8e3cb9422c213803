// Reads the submissions of a class from a folder or from an LMS's download, in any known layout.
#pragma once

#include <string>
#include <vector>

#include "grading/intake/layouts.hpp"
#include "model/class_record.hpp"

namespace gauntlet::grading {

struct Download {
  std::string layout;  // the name of an LMS, or "folders", "flat" or "repositories"
  std::vector<Submission> submissions;
  std::vector<Stray> strays;           // `enrol` finds their students, or reports them
  std::vector<Notice> notices;         // about entries that were refused or oddly placed
  bool resembles_one_student = false;  // its entries have names such as src and rooks.c
  std::string name;                    // read_downloads sets it; see Origin
};

// `source` is a folder or an archive. An archive is unpacked into `scratch`, which must outlive
// the result. The students' own archives stay packed until open_attempt.
Download read_download(const fs::path& source, const fs::path& scratch,
                       const DownloadOptions& options);
// Reads `source` as the only entry of a download: a file, archive or folder that one student sent.
Download read_one_entry(const fs::path& source, const DownloadOptions& options);

}  // namespace gauntlet::grading

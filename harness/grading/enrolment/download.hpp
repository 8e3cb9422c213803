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
  std::vector<Notice> notices;  // about files that belong to nobody
};

// `source` is a folder or an archive. An archive is unpacked into `scratch`, which must outlive
// the result. The students' own archives stay packed until open_attempt.
Download read_download(const fs::path& source, const fs::path& scratch,
                       const DownloadOptions& options);

}  // namespace gauntlet::grading

// A class's submissions, in whatever shape they came, become one hand-in for each student.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "grading/intake/work.hpp"
#include "model/class_record.hpp"

namespace gauntlet::grading {

enum class Layout : std::uint8_t {
  folders,
  flat,
  repositories,
  canvas,
  moodle,
  blackboard,
  brightspace,
  gradescope,
  chaoxing,
};
inline std::vector<std::string> names_of(Layout /*tag*/) {
  return {"folders",    "flat",        "repositories", "canvas",  "moodle",
          "blackboard", "brightspace", "gradescope",   "chaoxing"};
}

struct HandIn {
  std::string label;      // the folder's name, or the name in the download
  bool from_lms = false;  // the LMS wrote the label, so it holds nothing but the name
  std::string name;       // where the download gives one besides
  std::string lms_id;
  std::vector<std::string> ids;  // student number, email
  std::vector<Upload> attempts;  // the earliest first
};

struct Download {
  Layout layout = Layout::folders;
  std::vector<HandIn> hand_ins;
  std::vector<Notice> notices;  // about files that belong to nobody
};

struct DownloadOptions {
  std::vector<std::string> problem_names;  // not part of a student's name in a flat folder
  std::vector<std::string> extensions;     // of sources, in lower case
  std::vector<fs::path> excluded;          // canonical: the output folder, the roster, the problems
  std::vector<std::string> encodings = default_encodings();
  std::string time_zone;             // of the LMS's times
  bool problem_comes_first = false;  // in a flat folder's names; read_download finds out
};

// `source` is a folder or an archive. An archive is unpacked into `scratch`, which must outlive
// the result. The students' own archives stay packed until open_attempt.
Download read_download(const fs::path& source, const fs::path& scratch,
                       const DownloadOptions& options);

}  // namespace gauntlet::grading

// Reads all that a class is graded from: one download, or several with a layout each.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "grading/enrolment/download.hpp"
#include "grading/intake/roster.hpp"

namespace gauntlet::grading {

// Reads each source, opens its sections, and gives it a name. Among several, a source may also be
// the work of one student. `scratch` must outlive the result.
//
// The order of `sources` does not matter, since a shell puts "lab (1).zip" before "lab.zip". The
// result has the downloads of an LMS first, and then the larger before the smaller.
std::vector<Download> read_downloads(const std::vector<fs::path>& sources, const Roster* roster,
                                     const std::map<std::string, std::string>& identities,
                                     const fs::path& scratch, const DownloadOptions& options);

}  // namespace gauntlet::grading

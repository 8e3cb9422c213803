// Looks into submissions that may be the folders of whole sections.
#pragma once

#include <map>
#include <string>

#include "grading/enrolment/download.hpp"
#include "grading/intake/roster.hpp"

namespace gauntlet::grading {

// Replaces each folder or archive that holds the submissions of several students by those. One that
// is named after a group, and may hold several, is marked, so that it is not taken for a team's.
// What `identities` names is left as it is. `scratch` must outlive the download.
void open_sections(Download& download, const Roster* roster,
                   const std::map<std::string, std::string>& identities, const fs::path& scratch,
                   const DownloadOptions& options);

}  // namespace gauntlet::grading

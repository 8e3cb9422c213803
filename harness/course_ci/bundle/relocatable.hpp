// Packs the running copy of Gauntlet with everything it loads, so that it runs on any Linux of the
// same processor family, from any folder.
#pragma once

#include <cstdint>
#include <vector>

#include "support/archive/zip.hpp"

namespace gauntlet::course_ci {

// `judge_only` leaves out the docs, the examples and the bundled problems, whose solutions are not
// for students.
enum class Contents : std::uint8_t { everything, judge_only };

// Writes a .tar.gz with the one folder gauntlet-VERSION, in which bin/gauntlet is the command.
// `extras` are added to that folder. It replaces no file but an earlier tarball of this kind.
void write_relocatable(const fs::path& tarball, Contents contents,
                       std::vector<ZipEntry> extras = {});

}  // namespace gauntlet::course_ci

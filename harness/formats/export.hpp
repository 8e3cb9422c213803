// Writes a problem for another judge, or for a teacher to edit.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "formats/format.hpp"

namespace gauntlet::formats {

// The names of the formats that can be written.
std::vector<std::string> export_formats();
// Says which tools can read one of those formats.
std::string readers_of(const std::string& format);

// `out` is a folder that is new or empty, or a new .zip or .kpp file. It appears whole or not at
// all. `build` gives the problem with its cases built and its time limit fixed. It is not called
// for a gauntlet.yaml that is only copied.
ExportLosses export_problem(const Problem& problem, const std::function<Problem()>& build,
                            const std::string& format, const fs::path& out);

}  // namespace gauntlet::formats

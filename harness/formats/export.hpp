// Writes a problem for another judge, or for a teacher to edit.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "model/suite.hpp"

namespace gauntlet::formats {

enum class ExportFormat : std::uint8_t { icpc, icpc_legacy, flat, gauntlet };
inline std::vector<std::string> names_of(ExportFormat /*tag*/) {
  return {"icpc", "icpc-legacy", "flat", "gauntlet"};
}

// What the target could not express, a sentence each.
using ExportLosses = std::vector<std::string>;

// `out` is a folder that is new or empty, or a new .zip or .kpp file. It appears whole or not at
// all. `build` makes the cases, with a time limit that is fixed; not every format calls it.
ExportLosses export_problem(const Problem& problem, const std::function<Suite()>& build,
                            ExportFormat format, const fs::path& out);

}  // namespace gauntlet::formats

// The steps of writing an ICPC package, and what they share.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/format.hpp"
#include "formats/icpc/icpc.hpp"

namespace gauntlet::formats {

struct IcpcExport : ExportJob {
  bool legacy = false;
  std::optional<PackageChecks> package;  // where the problem came from a package
};

void write_icpc_data(const IcpcExport& job);
void write_icpc_statements(const IcpcExport& job);

// Copies a program into `folder` under a name not yet taken, as a folder if it has several files.
fs::path copy_program(const fs::path& program, const fs::path& folder);
// A name that the format allows.
std::string portable_name(std::string_view name);
// Whether all the marks depend on every case passing.
bool is_pass_fail(const Problem& problem);
// The group's scoring in its simplest form: without a checker, `min` is `pass-fail`.
Scoring plain_scoring(const Problem& problem, const Group& group);
// Whether the default output validator can compare every case, so that compare.py is not needed.
bool fits_default_validator(const Problem& problem);
// A YAML list on one line.
std::string yaml_list(const std::vector<std::string>& words);

}  // namespace gauntlet::formats

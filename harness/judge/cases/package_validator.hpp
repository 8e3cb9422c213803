// Runs the input validators of an ICPC package. No grade depends on them.
#pragma once

#include <optional>
#include <string>

#include "compile/resources.hpp"
#include "formats/icpc/icpc.hpp"

namespace gauntlet::judge {

struct PackageValidator {
  fs::path path;
  compile::Program program;
  source::Sources files;
};

// Why it cannot run here; empty if it can.
std::string why_unusable(compile::Resources& resources, const fs::path& path);
PackageValidator build_package_validator(compile::Resources& resources, const fs::path& path);

// Why the validator rejects the input. It is nothing if the validator accepts it.
std::optional<std::string> objection(compile::Resources& resources,
                                     const PackageValidator& validator,
                                     const formats::PackageCase& data);

}  // namespace gauntlet::judge

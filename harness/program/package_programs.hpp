// What ICPC packages ask of building: scripts for their own programs, and rules for submissions.
#pragma once

#include "program/builder.hpp"

namespace gauntlet {

// A teacher's folder with a `build` or a `run` script. `build` runs in the sandbox.
bool has_scripts(const Sources& sources);
Build build_with_scripts(Store& store, Sandbox& sandbox, const Sources& sources);

// A limit on the size of the source, and files that are added to it.
bool has_package_rules(const BuildOptions& options);
Build build_under_package_rules(Builder& builder, const Sources& sources, BuildOptions options);

}  // namespace gauntlet

// What ICPC packages ask of building: scripts for their own programs, and rules for submissions.
#pragma once

#include "compile/builder.hpp"

namespace gauntlet::compile {

// A teacher's folder with a `build` or a `run` script. `build` runs in the sandbox.
bool has_scripts(const source::Sources& sources);
Build build_with_scripts(Store& store, exec::Sandbox& sandbox, const source::Sources& sources);

// A limit on the size of the source, and files that are added to it.
bool has_package_rules(const BuildOptions& options);
Build build_under_package_rules(Builder& builder, const source::Sources& sources,
                                BuildOptions options);

}  // namespace gauntlet::compile

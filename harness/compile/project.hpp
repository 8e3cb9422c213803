// A project is a submission that the problem's own shell lines build and run. So "building" it only
// gathers its files, and gives it the machine's tools.
#pragma once

#include "compile/options.hpp"
#include "compile/program.hpp"
#include "source/sources.hpp"

namespace gauntlet::compile {

class Builder;

// The file of the working folder in which project_tool.sh says what the sandbox lacks.
inline constexpr const char* kLackFile = ".gauntlet-lacks";

Build build_project(Builder& builder, Store& store, const source::Sources& submitted,
                    const BuildOptions& options);

}  // namespace gauntlet::compile

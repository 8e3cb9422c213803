// A teacher's program that brings its own `build` and `run` scripts, as ICPC packages allow.
#pragma once

#include "compile/program.hpp"
#include "exec/sandbox/sandbox.hpp"
#include "source/sources.hpp"
#include "support/store/store.hpp"

namespace gauntlet::compile {

bool has_scripts(const source::Sources& sources);
Build build_with_scripts(Store& store, exec::Sandbox& sandbox, const source::Sources& sources);

}  // namespace gauntlet::compile

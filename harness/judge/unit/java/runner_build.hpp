// The classes in runner/, which are compiled once for a machine.
#pragma once

#include <string>
#include <vector>

#include "judge/unit/frameworks.hpp"

namespace gauntlet::judge::java {

// The folder that those classes get beside a submission's.
inline constexpr const char* kRunnerFolder = ".unit";

const source::Language& language_of(compile::Resources& resources);

// Debian's jars. Those of JUnit 5 include JUnit 4, because a course may use both.
std::vector<std::string> jars_of(Framework framework);

// The files of kRunnerFolder, under their whole names.
source::Sources compiled_runner(compile::Resources& resources, Framework framework);

}  // namespace gauntlet::judge::java

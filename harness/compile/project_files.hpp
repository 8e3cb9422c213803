// Gathers the files of a project's working folder. The commands take files by name, so this mends
// what an LMS or Windows did to a name or a text, and says where that leaves a doubt.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "compile/options.hpp"
#include "compile/program.hpp"
#include "source/language.hpp"
#include "source/sources.hpp"

namespace gauntlet::compile {

using ProjectFiles = std::map<std::string, std::string>;

// The notes and doubts go into `build`.
ProjectFiles gather_project(const source::Sources& submitted, const source::Sources& provided,
                            const BuildOptions& options,
                            const std::vector<source::Language>& languages, Build& build);

}  // namespace gauntlet::compile

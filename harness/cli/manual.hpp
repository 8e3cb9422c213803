// The man page and the shell completion. Both are made from the commands' own declarations.
#pragma once

#include <string>
#include <vector>

#include "cli/command_line.hpp"

namespace gauntlet::cli {

std::string man_page(const std::vector<CommandLine>& commands);
std::string bash_completion(const std::vector<CommandLine>& commands);

}  // namespace gauntlet::cli

// Verifications as YAML, in the format "gauntlet-verify/1", and for a terminal.
#pragma once

#include <string>
#include <vector>

#include "author/verify/verification.hpp"

namespace gauntlet::author {

std::string to_yaml(const Environment& environment, const std::vector<Verification>& verifications);
std::string to_terminal(const Verification& verification, bool colour);

}  // namespace gauntlet::author

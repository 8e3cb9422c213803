// What each tier keeps and does not keep on this machine, for `gauntlet doctor`.
#pragma once

#include <string>
#include <vector>

#include "exec/protocol/messages.hpp"

namespace gauntlet::exec {

struct Protection {
  std::string why_unavailable;  // empty if the tier can be set up
  std::string means;
  std::vector<std::string> gaps;
};

// Sets the tier up, to see whether it can be.
Protection probe_tier(Tier tier);

}  // namespace gauntlet::exec

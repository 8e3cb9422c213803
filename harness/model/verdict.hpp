#pragma once

#include <cstdint>

#include "model/names.hpp"

namespace gauntlet::inline model {

enum class Verdict : std::uint8_t { AC, WA, TLE, MLE, OLE, RTE, CE, JE, MISSING, SKIPPED };

inline std::vector<std::string> names_of(Verdict /*tag*/) {
  return {"AC", "WA", "TLE", "MLE", "OLE", "RTE", "CE", "JE", "MISSING", "SKIPPED"};
}

}  // namespace gauntlet::inline model

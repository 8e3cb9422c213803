// Reads a JSON file within limits.
#pragma once

#include <nlohmann/json.hpp>

#include "formats/reading.hpp"

namespace gauntlet::formats {

using Json = nlohmann::json;

// It throws a Json::exception for a file that is not JSON.
inline Json load_json(const fs::path& file) {
  constexpr int kDeepest = 64;
  return Json::parse(read_settings_text(file, 64 * kMebibyte),
                     [&](int depth, Json::parse_event_t /*event*/, const Json& /*value*/) {
                       if (depth > kDeepest) {
                         throw InputError(file, "is nested more than 64 levels deep",
                                          "Export it again.");
                       }
                       return true;
                     });
}

}  // namespace gauntlet::formats

// Reads a JSON file within limits.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "support/file.hpp"

namespace gauntlet::formats {

using Json = nlohmann::json;

// It throws a Json::exception for a file that is not JSON.
Json load_json(const fs::path& file);

}  // namespace gauntlet::formats

#include "formats/json_file.hpp"

#include <nlohmann/json.hpp>

#include "formats/reading.hpp"

namespace gauntlet::formats {

Json load_json(const fs::path& file) {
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

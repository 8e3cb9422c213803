#include "archive/litter.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace gauntlet {

bool is_system_litter(std::string_view name) {
  constexpr auto kNames =
      std::to_array<std::string_view>({"__macosx", "thumbs.db", "desktop.ini", "__pycache__",
                                       "node_modules", "cmakefiles", "venv", "site-packages"});
  constexpr auto kStarts =
      std::to_array<std::string_view>({".", "~$", "cmake-build-", "tempcoderunnerfile."});
  const std::string lower = lowercase(name);
  return std::find(kNames.begin(), kNames.end(), lower) != kNames.end() ||
         lower.ends_with(".dsym") ||
         std::any_of(kStarts.begin(), kStarts.end(),
                     [&](std::string_view start) { return lower.starts_with(start); });
}

bool is_within_system_litter(std::string_view path) {
  std::vector<std::string> parts = split(path, '/');
  std::erase(parts, ".");
  // A path that climbs out is always news.
  return !has(parts, "..") && std::any_of(parts.begin(), parts.end(), is_system_litter);
}

}  // namespace gauntlet

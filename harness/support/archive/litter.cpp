#include "support/archive/litter.hpp"

#include <algorithm>
#include <array>

#include "support/text.hpp"

namespace gauntlet::inline support {

bool is_environment(std::string_view name) { return name == "venv" || name == ".venv"; }

bool is_part_of_environment(const fs::path& path) {
  static const std::vector<std::string> parts =
      split_words("bin etc include lib lib64 scripts share pyvenv.cfg");
  if (!has(parts, lowercase(path.filename().native()))) return false;
  const fs::path folder = path.parent_path();
  return is_environment(folder.filename().native()) ||
         (folder.is_absolute() && fs::exists(folder / "pyvenv.cfg"));
}

bool is_system_litter(std::string_view name) {
  constexpr auto kNames =
      std::to_array<std::string_view>({"__macosx", "thumbs.db", "desktop.ini", "__pycache__",
                                       "node_modules", "cmakefiles", "site-packages"});
  constexpr auto kStarts =
      std::to_array<std::string_view>({".", "~$", "cmake-build-", "tempcoderunnerfile."});
  if (is_environment(name)) return false;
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
  if (has(parts, "..")) return false;
  for (std::size_t i = 1; i < parts.size(); ++i) {
    if (is_part_of_environment(fs::path(parts[i - 1]) / parts[i])) return true;
  }
  return std::any_of(parts.begin(), parts.end(), is_system_litter);
}

}  // namespace gauntlet::inline support

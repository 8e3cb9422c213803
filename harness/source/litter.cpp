#include "source/litter.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "support/text.hpp"

namespace gauntlet::source {
namespace {

// A pattern is a name in lower case, which may have a * at its start or at its end.
bool fits_any(std::string_view name, std::initializer_list<std::string_view> patterns) {
  const std::string lower = lowercase(name);
  return std::ranges::any_of(patterns, [&](std::string_view pattern) {
    if (pattern.starts_with('*')) return lower.ends_with(pattern.substr(1));
    if (pattern.ends_with('*')) return lower.starts_with(pattern.substr(0, pattern.size() - 1));
    return lower == pattern;
  });
}

bool is_within_kind(std::string_view path, bool (*is_of_kind)(std::string_view)) {
  std::vector<std::string> parts = split(path, '/');
  std::erase(parts, ".");
  // A path that leads out of its archive must be reported, so it is never litter.
  if (has(parts, "..")) return false;
  for (std::size_t i = 1; i < parts.size(); ++i) {
    if (is_part_of_environment(fs::path(parts[i - 1]) / parts[i])) return true;
  }
  return std::ranges::any_of(parts, is_of_kind);
}

}  // namespace

bool is_system_litter(std::string_view name) {
  return fits_any(name, {".*", "__macosx", "thumbs.db", "desktop.ini", "__pycache__"});
}

bool is_tool_litter(std::string_view name) {
  return (is_system_litter(name) && !is_environment(name)) ||
         fits_any(name, {"node_modules", "cmakefiles", "site-packages", "~$*", "cmake-build-*",
                         "tempcoderunnerfile.*", "*.dsym"});
}

bool is_litter(std::string_view name) {
  return is_tool_litter(name) || is_build_product(name) ||
         fits_any(name, {"*~", "*#", "*.swp", "*.bak", "*.orig"});
}

bool is_build_product(std::string_view name) {
  return fits_any(name, {"*.o", "*.obj", "*.class", "*.pyc", "*.pdb", "*.ilk"});
}

bool is_library(std::string_view name) {
  // The folders of course CI may hold the teacher's own solutions.
  return fits_any(name, {".git", ".svn", ".hg", "node_modules", "site-packages", "cmakefiles",
                         "__macosx", ".conda", ".metadata", ".gradle", ".cache", ".mypy_cache",
                         ".pytest_cache", "*.dsym", ".github", ".gitlab", ".gauntlet*"});
}

std::optional<std::string> library_in(std::string_view path) {
  fs::path start;
  for (const fs::path& part : fs::path(path).relative_path().parent_path()) {
    start /= part;
    if (is_library(part.native()) || is_part_of_environment(start)) return start;
  }
  return std::nullopt;
}

bool is_left_out_of_project(std::string_view path) {
  return is_within_kind(path, [](std::string_view name) {
    return is_library(name) || is_build_product(name) || fits_any(name, {".ds_store", "._*"});
  });
}

bool is_environment(std::string_view name) { return name == "venv" || name == ".venv"; }

bool is_part_of_environment(const fs::path& path) {
  const fs::path folder = path.parent_path();
  return fits_any(path.filename().native(),
                  {"bin", "etc", "include", "lib", "lib64", "scripts", "share", "pyvenv.cfg"}) &&
         (is_environment(folder.filename().native()) ||
          (folder.is_absolute() && fs::exists(folder / "pyvenv.cfg")));
}

bool is_within_tool_litter(std::string_view path) { return is_within_kind(path, is_tool_litter); }

bool is_within_litter(std::string_view path) { return is_within_kind(path, is_litter); }

}  // namespace gauntlet::source

#include "support/installation.hpp"

#include <cstdlib>

namespace gauntlet::inline support {

std::string version() { return GAUNTLET_VERSION; }

std::optional<fs::path> relocatable_root() {
  const fs::path running = fs::read_symlink("/proc/self/exe");
  if (running.filename() != kBundledLoader) return std::nullopt;
  return running.parent_path().parent_path().parent_path();
}

fs::path own_executable() {
  if (const auto root = relocatable_root()) return *root / "bin/gauntlet";
  return fs::read_symlink("/proc/self/exe");
}

fs::path data_folder() {
  if (const auto root = relocatable_root()) return *root / "share/gauntlet";
  const fs::path bin = own_executable().parent_path();
  const fs::path pointer = bin / "gauntlet-source-folder";
  if (fs::exists(pointer)) return read_file(pointer);
  return (bin / GAUNTLET_BIN_TO_DATA).lexically_normal();
}

fs::path runner_executable() {
  if (const auto root = relocatable_root()) return *root / "libexec/gauntlet/gauntlet-runner";
  const fs::path bin = own_executable().parent_path();
  if (fs::exists(bin / "gauntlet-runner")) return bin / "gauntlet-runner";
  return (bin / GAUNTLET_BIN_TO_LIBEXEC / "gauntlet-runner").lexically_normal();
}

std::optional<std::string> environment_variable(const char* name) {
  const char* const value = std::getenv(name);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

}  // namespace gauntlet::inline support

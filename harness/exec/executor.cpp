#include "exec/executor.hpp"

namespace gauntlet::exec {

std::optional<std::string> Run::read_file(const fs::path& name, std::size_t limit) const {
  fs::path path = scratch();
  std::error_code unreadable;
  for (const fs::path& part : name) {
    path /= part;
    if (fs::is_symlink(path, unreadable)) return std::nullopt;
  }
  if (!fs::is_regular_file(path, unreadable)) return std::nullopt;
  return read_file_start(path, limit);
}

}  // namespace gauntlet::exec

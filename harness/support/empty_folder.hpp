// Removes folders that an untrusted program has filled. The code is all in this header, because the
// runner needs it too and links no other part of the harness.
#pragma once

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

#include "support/fd.hpp"

namespace gauntlet::inline support {

// The names in an open folder, without "." and "..".
inline std::vector<std::string> names_in(int folder) {
  std::vector<std::string> names;
  ::lseek(folder, 0, SEEK_SET);
  alignas(dirent64) char buffer[8192];
  for (ssize_t size = 0; (size = ::getdents64(folder, buffer, sizeof buffer)) > 0;) {
    for (ssize_t offset = 0; offset < size;) {
      const auto* entry = reinterpret_cast<const dirent64*>(buffer + offset);
      const std::string_view name = entry->d_name;
      if (name != "." && name != "..") names.emplace_back(name);
      offset += entry->d_reclen;
    }
  }
  return names;
}

// Opens a folder inside another without following a link.
inline Fd open_subfolder(int parent, const std::string& name) {
  return Fd(::openat(parent, name.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
}

// Removes everything in a folder, whatever its depth and permissions. It does not enter deep
// subfolders, but moves them to the top and removes them there. So neither the stack nor the length
// of a path limits the depth.
inline bool empty_folder(int folder) {
  unsigned long hoisted = 0;
  for (auto names = names_in(folder); !names.empty(); names = names_in(folder)) {
    bool progressed = false;
    for (const std::string& name : names) {
      if (::unlinkat(folder, name.c_str(), 0) == 0) {
        progressed = true;
        continue;
      }
      if (errno != EISDIR) continue;
      ::fchmodat(folder, name.c_str(), S_IRWXU, 0);
      const Fd inner = open_subfolder(folder, name);
      for (const std::string& child : names_in(inner.get())) {
        if (::unlinkat(inner.get(), child.c_str(), 0) == 0 || errno != EISDIR) continue;
        ::fchmodat(inner.get(), child.c_str(), S_IRWXU, 0);
        std::string target;
        do {
          target = ".hoisted-" + std::to_string(hoisted++);
        } while (::faccessat(folder, target.c_str(), F_OK, AT_SYMLINK_NOFOLLOW) == 0);
        ::renameat(inner.get(), child.c_str(), folder, target.c_str());
      }
      progressed |= ::unlinkat(folder, name.c_str(), AT_REMOVEDIR) == 0;
    }
    if (!progressed) return false;
  }
  return true;
}

// Removes a file, or a folder with everything in it.
inline bool remove_tree(const std::string& path) {
  if (::unlink(path.c_str()) == 0 || errno == ENOENT) return true;
  if (errno != EISDIR) return false;
  ::chmod(path.c_str(), S_IRWXU);
  const Fd folder = open_subfolder(AT_FDCWD, path);
  return folder && empty_folder(folder.get()) && ::rmdir(path.c_str()) == 0;
}

}  // namespace gauntlet::inline support

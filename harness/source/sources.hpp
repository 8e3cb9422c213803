// The files of a program, in memory. A program is identified by these, never by its path.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "support/file.hpp"

namespace gauntlet::source {

struct Sources {
  std::map<std::string, std::string> files;  // relative path → bytes
  std::string main;                          // the file that was named, if it was not a folder
  std::vector<std::string> compiled_with;    // the files that are compiled besides `main`

  // Of the content alone for a single file, so that copies under other names are recognised.
  std::string hash() const;
  // Whether any file holds this text.
  bool mentions(std::string_view text) const;
};

// A file, or a folder or archive without its dot files and other litter.
// Past 256 MiB or 2,000 files it is an InputError.
Sources read_sources(const fs::path& path);

// The same for a teacher's program, with the files that it reaches through #include "…".
Sources read_trusted_sources(const fs::path& path);

}  // namespace gauntlet::source

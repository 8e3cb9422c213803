// The files of a program, in memory. A program is identified by these, never by its path.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "support/file.hpp"

namespace gauntlet::source {

inline constexpr std::size_t kLargestProgram = 256 * kMebibyte;

struct Sources {
  std::map<std::string, std::string> files;  // relative path → bytes
  std::string main;  // the file that runs; empty for a folder that was just read
  std::vector<std::string> compiled_with;  // the files that are compiled besides `main`

  // The hash of a single file ignores its name, so that copies under other names are recognised.
  std::string hash() const;
  // Whether any file holds this text.
  bool mentions(std::string_view text) const;
};

// Reads a file, or a folder or an archive without the litter of systems and tools. More than
// 256 MiB or 2,000 files are an InputError. A project keeps more of its files.
Sources read_sources(const fs::path& path, bool is_project = false);

// Names a testlib.h for every program of a teacher's that includes one and has none.
inline constexpr const char* kTestlibVariable = "GAUNTLET_TESTLIB";

// Reads a teacher's program: a file with all that it reaches through #include "…", or a folder
// without only its system litter.
Sources read_trusted_sources(const fs::path& path);
// The folder that the names of those sources start from.
fs::path top_folder_of(fs::path path, const Sources& sources);

}  // namespace gauntlet::source

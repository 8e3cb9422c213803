// The teacher's files that are built with a submission.
#pragma once

#include <vector>

#include "source/sources.hpp"

namespace gauntlet::source {

// A file keeps only its own name, and a folder gives the files in it. No file counts as litter.
inline Sources read_provided(const std::vector<fs::path>& paths) {
  Sources provided;
  for (const fs::path& path : paths) {
    if (fs::is_directory(path)) {
      provided.files.merge(read_trusted_sources(path).files);
    } else {
      provided.files.emplace(path.filename(), read_user_file(path, 256 * kMebibyte));
    }
  }
  return provided;
}

}  // namespace gauntlet::source

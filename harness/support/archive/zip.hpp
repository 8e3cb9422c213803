// Writes zip and tar archives.
#pragma once

#include <string>
#include <vector>

#include "support/content.hpp"

namespace gauntlet::inline support {

struct ZipEntry {
  std::string name;  // a relative path, in UTF-8
  Content content;
  bool executable = false;
};

// The same entries always give the same bytes. The file appears whole or not at all.
void write_zip(const fs::path& zip, const std::vector<ZipEntry>& entries);
// The same as a .tar.gz.
void write_tarball(const fs::path& tarball, const std::vector<ZipEntry>& entries);

// Returns the bytes of a zip whose comment is `seal`, one short line, and then its own size.
std::string sealed_zip(const std::vector<ZipEntry>& entries, const std::string& seal);
// Returns that line. It is empty for any other file, and for a zip that an edit has resized.
std::string seal_of_zip(const fs::path& zip);

// The regular files below a folder, with no wrapper folder around them.
std::vector<ZipEntry> zip_entries_of(const fs::path& folder);

}  // namespace gauntlet::inline support

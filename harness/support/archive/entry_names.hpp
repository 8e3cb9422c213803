// Turns the names of an archive's entries into safe relative paths.
#pragma once

#include <string>
#include <vector>

#include "support/file.hpp"

namespace gauntlet::inline support {

struct EntryName {
  fs::path path;      // with `fault`, only for showing
  std::string fault;  // why the entry may not be made
};

// The names are decoded together, because one alone is too short to tell GBK from Big5.
std::vector<EntryName> read_entry_names(const std::vector<std::string>& names,
                                        const std::vector<std::string>& encodings);

}  // namespace gauntlet::inline support

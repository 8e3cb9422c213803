#pragma once

#include <string>
#include <vector>

#include "grading/intake/work.hpp"
#include "source/litter.hpp"

namespace gauntlet::grading {

// Returns the path with its last part as its name, decoded to UTF-8 in NFC.
SubmittedFile with_decoded_name(const fs::path& path, const std::vector<std::string>& encodings);

// What lies directly in a folder, but for `excluded` paths, which must be canonical. Names are
// decoded and sorted.
std::vector<SubmittedFile> list_with_litter(const fs::path& folder,
                                            const std::vector<std::string>& encodings,
                                            const std::vector<fs::path>& excluded);

// The same without litter.
std::vector<SubmittedFile> list_folder(const fs::path& folder,
                                       const std::vector<std::string>& encodings,
                                       const std::vector<fs::path>& excluded,
                                       bool (*is_left_out)(std::string_view) = source::is_litter);

}  // namespace gauntlet::grading

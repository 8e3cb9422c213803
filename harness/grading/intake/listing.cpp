#include "grading/intake/listing.hpp"

#include <algorithm>

#include "support/encoding/unicode.hpp"
#include "support/text.hpp"

namespace gauntlet::grading {

SubmittedFile with_decoded_name(const fs::path& path, const std::vector<std::string>& encodings) {
  const std::string name = path.filename();
  const auto decoded = decode(name, encodings);
  return {decoded ? normalise(decoded->text) : name, path};
}

std::vector<SubmittedFile> list_with_litter(const fs::path& folder,
                                            const std::vector<std::string>& encodings,
                                            const std::vector<fs::path>& excluded) {
  std::vector<SubmittedFile> entries;
  for (const auto& entry : fs::directory_iterator(fs::canonical(folder))) {
    if (!has(excluded, entry.path())) entries.push_back(with_decoded_name(entry.path(), encodings));
  }
  std::ranges::sort(entries, [](const SubmittedFile& a, const SubmittedFile& b) {
    return a.name == b.name ? a.path < b.path : natural_less(a.name, b.name);
  });
  return entries;
}

std::vector<SubmittedFile> list_folder(const fs::path& folder,
                                       const std::vector<std::string>& encodings,
                                       const std::vector<fs::path>& excluded,
                                       bool (*is_left_out)(std::string_view)) {
  std::vector<SubmittedFile> entries = list_with_litter(folder, encodings, excluded);
  std::erase_if(entries, [&](const SubmittedFile& entry) {
    return is_left_out(entry.path.filename().native()) ||
           source::is_part_of_environment(entry.path);
  });
  return entries;
}

}  // namespace gauntlet::grading

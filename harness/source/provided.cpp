#include "source/provided.hpp"

#include "source/file_graph.hpp"

namespace gauntlet::source {

Sources read_provided(const std::vector<fs::path>& paths) {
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

Words words_of_provided(const Provided& provide, const std::vector<Language>& languages) {
  Words words;
  for (const auto& [language, paths] : provide) {
    std::vector<NamedContent> files;
    for (auto& [name, bytes] : read_provided(paths).files) {
      files.push_back({name, Content::of_text(std::move(bytes))});
    }
    for (FileNode& file : link_files(std::move(files), languages)) words.merge(file.outline.words);
  }
  return words;
}

}  // namespace gauntlet::source

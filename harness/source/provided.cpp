#include "source/provided.hpp"

#include <algorithm>

#include "source/file_kinds.hpp"
#include "support/text.hpp"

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

ProvidedNeeds needs_of_provided(const Provided& provide, const std::vector<Language>& languages) {
  static const std::vector<std::string> standard_modules = split_words(
      "sys os io re math json random time collections itertools functools typing traceback "
      "importlib unittest copy string ast heapq bisect dataclasses pathlib argparse numpy");
  ProvidedNeeds needs;
  for (const auto& [language, paths] : provide) {
    std::vector<NamedContent> files;
    for (auto& [name, bytes] : read_provided(paths).files) {
      files.push_back({name, Content::of_text(std::move(bytes))});
    }
    const std::vector<FileNode> nodes = link_files(std::move(files), languages);
    for (const FileNode& file : nodes) {
      needs.words.insert(file.outline.words.begin(), file.outline.words.end());
      if (!file.is_source || file.language->family != Family::python) continue;
      if (!is_called_main(file.name)) continue;
      for (const std::string& module : file.outline.named) {
        const auto is_it = [&](const FileNode& other) { return other.name.stem() == module; };
        if (!has(standard_modules, module) && std::ranges::none_of(nodes, is_it)) {
          needs.modules.insert(module);
        }
      }
    }
  }
  return needs;
}

}  // namespace gauntlet::source

#include "source/provided.hpp"

#include <algorithm>

#include "source/code.hpp"
#include "source/file_kinds.hpp"
#include "support/text.hpp"

namespace gauntlet::source {

namespace {

// In "from stack import push" the module is stack, and push is none.
Words modules_imported_by(const FileNode& file) {
  const Code code(file.given.content.text, Syntax::python);
  Words modules;
  bool lists_modules = false;
  for (std::size_t i = 0; i < code.size(); ++i) {
    const bool opens_line = i == 0 || code[i - 1].line != code[i].line;
    if (opens_line) lists_modules = code[i].text == "import";
    if (opens_line ? code.is_any(i, {"import", "from"}) : lists_modules && code[i].text == ",") {
      modules.emplace(code[i + 1].text);
    }
  }
  return modules;
}

}  // namespace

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

std::string squeezed_text(const Content& content) {
  std::string text(without_bom(content.read(kMebibyte)));
  std::erase_if(text, is_space);
  return text;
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
      const std::string text = squeezed_text(file.given.content);
      needs.texts.emplace(file.name.filename(), text);
      if (!file.is_source || file.outline.start == Start::none) continue;
      const bool is_python = file.language->family == Family::python;
      if (is_python && !is_called_main(file.name)) continue;
      needs.drivers.insert(text);
      if (!is_python) continue;
      for (const std::string& module : modules_imported_by(file)) {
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

#include "source/provided.hpp"

#include <algorithm>

#include "source/code.hpp"
#include "source/file_kinds.hpp"
#include "source/litter.hpp"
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

bool is_library_module(const std::string& module) {
  static const std::vector<std::string> modules = split_words(
      "__future__ abc argparse array ast bisect builtins collections contextlib copy csv "
      "dataclasses datetime decimal doctest enum fractions functools "
      "glob gradescope_utils heapq importlib inspect io itertools json logging math mock numbers "
      "numpy operator os pathlib pickle pytest "
      "random re runpy shutil signal statistics string subprocess sys tempfile textwrap threading "
      "time timeit traceback types typing unittest warnings");
  return has(modules, module);
}

// The sources that a Makefile names.
Words sources_named_by(const FileNode& makefile) {
  const Code rules(makefile.given.content.text, Syntax::python);
  Words names;
  for (std::size_t i = 0; i < rules.size(); ++i) {
    if (rules[i].kind != Token::Kind::word || rules[i + 1].text != "." ||
        rules.is_any(i - 1, {"-", "/"})) {
      continue;
    }
    const std::string name = std::string(rules[i].text) + "." + std::string(rules[i + 2].text);
    if (is_c_family_file(name)) names.insert(name);
  }
  return names;
}

void add_needs(const FileNode& file, bool is_test, const std::vector<FileNode>& side,
               ProvidedNeeds& needs) {
  needs.words.insert(file.outline.words.begin(), file.outline.words.end());
  const std::string text = squeezed_text(file.given.content);
  // Students are often asked to add tests of their own to a test file.
  if (!is_test) needs.texts.emplace(file.name.filename(), text);
  if (file.language != nullptr && !text.empty()) needs.copies.insert(text);
  needs.by_make |= is_makefile(file.given.name);
  Words wanted;
  if (is_makefile(file.given.name)) wanted = sources_named_by(file);
  if (file.links_by(Linking::includes)) wanted = file.outline.named;
  for (const std::string& name : wanted) {
    if (std::ranges::count(side, name, &FileNode::used_as) == 0) needs.files.insert(name);
  }
  if (!file.is_source || (file.outline.start == Start::none && !is_test)) return;
  const bool is_python = file.language->family == Family::python;
  if (!is_python || is_called_main(file.name) || is_test) needs.drivers.insert(text);
  // A module that only tests itself when it is run is no driver.
  if (!is_python || (file.is_named && !is_called_main(file.name) && !is_test)) return;
  for (const std::string& module : modules_imported_by(file)) {
    const auto is_it = [&](const FileNode& other) {
      return other.name.stem() == module || *other.name.begin() == module;
    };
    if (is_library_module(module) || std::ranges::any_of(side, is_it)) continue;
    if (needs.drivers.contains(text)) needs.modules.insert(module);
    needs.files.insert(module + ".py");
  }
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

Sources read_starter(const fs::path& starter) {
  Sources given = read_provided({starter});
  if (!fs::is_directory(starter)) return given;
  std::erase_if(given.files, [](const auto& file) { return is_within_litter(file.first); });
  return given;
}

std::string squeezed_text(const Content& content) {
  std::string text(without_bom(content.read(kMebibyte)));
  std::erase_if(text, is_space);
  return text;
}

bool is_copy_of_driver(const Content& content, const ProvidedNeeds& provided) {
  return !provided.drivers.empty() && provided.drivers.contains(squeezed_text(content));
}

bool is_copy_of_provided(const Content& content, const ProvidedNeeds& provided) {
  return !provided.copies.empty() && provided.copies.contains(squeezed_text(content));
}

ProvidedNeeds needs_of_provided(const TeachersSide& side, const std::vector<Language>& languages) {
  ProvidedNeeds needs;
  for (const auto& [language, names] : side.submit) needs.declared.push_back(names);
  const Sources test_files = read_provided(side.tests);
  const auto is_declared = [&](const std::string& name) {
    return std::ranges::any_of(needs.declared, [&](const std::vector<std::string>& names) {
      return std::ranges::any_of(
          names, [&](const fs::path& one) { return one == name || one.filename() == name; });
    });
  };
  const auto add_files = [&](Sources given) {
    given.files.insert(test_files.files.begin(), test_files.files.end());
    std::vector<NamedContent> files;
    for (auto& [name, bytes] : given.files) {
      Content content = Content::of_text(std::move(bytes));
      // It is an empty version of the student's file.
      if (is_declared(name)) needs.starters.insert(squeezed_text(content));
      if (!is_declared(name)) files.push_back({name, std::move(content)});
    }
    const std::vector<FileNode> nodes = link_files(std::move(files), languages);
    for (const FileNode& file : nodes) {
      add_needs(file, test_files.files.contains(file.given.name), nodes, needs);
    }
  };
  for (const auto& [language, paths] : side.provide) add_files(read_provided(paths));
  if (side.provide.empty()) add_files({});
  if (side.starter.empty()) return needs;
  for (auto& [name, bytes] : read_provided({side.starter}).files) {
    needs.starters.insert(squeezed_text(Content::of_text(std::move(bytes))));
  }
  return needs;
}

}  // namespace gauntlet::source

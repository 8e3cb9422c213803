#include "judge/evidence/written_code.hpp"

#include <set>

#include "compile/quirks/text_encodings.hpp"
#include "source/file_graph.hpp"

namespace gauntlet::judge {
namespace {

bool is_declared(const std::string& name, const compile::Assembly& assembly) {
  return std::ranges::any_of(assembly.options.submit,
                             [&](const auto& entry) { return has(entry.second, name); });
}

std::set<std::string> files_in_use(compile::Resources& resources,
                                   const compile::Assembly& assembly) {
  const source::Sources& own = assembly.own;
  const source::Sources& tests = resources.builder.teacher_files().provided(assembly.options.tests);
  std::vector<source::NamedContent> named;
  for (const source::Sources* const side : {&own, &assembly.provided, &tests}) {
    for (const auto& [name, bytes] : side->files) named.push_back({name, Content::of_text(bytes)});
  }
  const std::vector<source::FileNode> files =
      source::link_files(std::move(named), resources.builder.toolchains().languages());

  const bool compiles_all = source::linking_of(*assembly.language) != source::Linking::imports;
  std::vector<std::size_t> reached;
  for (std::size_t i = 0; i < files.size(); ++i) {
    const std::string& name = files[i].given.name;
    if (i >= own.files.size() || own.main.empty() || name == own.main ||
        is_declared(name, assembly) || (compiles_all && has(own.compiled_with, name))) {
      reached.push_back(i);
    }
  }
  std::set<std::string> names;
  for (std::size_t i = 0; i < reached.size(); ++i) {
    const source::FileNode& file = files[reached[i]];
    if (reached[i] < own.files.size()) names.insert(file.given.name);
    for (const auto& [other, need] : file.needs) {
      if (need != source::Need::beside && !has(reached, other)) reached.push_back(other);
    }
    for (const std::size_t other : file.includes) {
      if (!has(reached, other)) reached.push_back(other);
    }
  }
  return names;
}

}  // namespace

source::Sources as_clean_code(source::Sources sources, const compile::Assembly& assembly) {
  const source::Language& language = *assembly.language;
  std::erase_if(sources.files, [&](const auto& file) {
    return file.first != sources.main && !source::is_code_of(language, file.first) &&
           !(source::is_c_or_cpp(language.family) && source::is_c_family_file(file.first));
  });
  compile::Draft draft{.language = &language,
                       .tolerance = {.encodings = assembly.options.encodings},
                       .sources = std::move(sources)};
  for (const auto& [name, bytes] : draft.sources.files) draft.units.push_back(name);
  compile::convert_to_utf8(draft);
  for (auto& [name, text] : draft.sources.files) {
    text = replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n");
  }
  return std::move(draft.sources);
}

source::Sources written_code(compile::Resources& resources, const compile::Assembly& assembly) {
  source::Sources own = assembly.own;
  const std::set<std::string> used = files_in_use(resources, assembly);
  std::erase_if(own.files, [&](const auto& file) { return !used.contains(file.first); });
  return as_clean_code(std::move(own), assembly);
}

}  // namespace gauntlet::judge

#include "compile/project.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "compile/builder.hpp"
#include "compile/project_files.hpp"
#include "embedded/project_tool.sh.hpp"
#include "support/hash.hpp"

namespace gauntlet::compile {
namespace {

// project_tool.sh stands in for each of these.
constexpr const char* kStandInTools =
    "sudo apt apt-get pip pip3 python python3 pytest git mvn gradle npm npx yarn docker "
    "docker-compose curl wget dotnet";

// Gives the program the toolchains that its files or the lines may use. One that is missing shows
// when a line calls it.
void add_toolchains(Builder& builder, const std::string& lines, Program& program, Key& key) {
  const std::vector<source::Language>& languages = builder.toolchains().languages();
  std::string path = "PATH={program}:/usr/local/bin:/usr/bin:/bin";
  for (const source::Language& language : languages) {
    const auto is_in_it = [&](const auto& file) {
      return source::language_of_file(languages, file.first) == &language;
    };
    if (!contains(lines, language.name) && std::ranges::none_of(program.files, is_in_it)) continue;
    try {
      const Toolchain& toolchain = builder.toolchains().find(language);
      std::ranges::copy(toolchain.readable, std::back_inserter(program.readable));
      path += ":" + exec::as_literal(toolchain.tool_folder.native());
      key.add(toolchain.identity);
    } catch (const MissingToolchain&) {
      key.add("no " + language.name);
    }
  }
  program.environment = {path, fmt::format("GAUNTLET_LACKS={{scratch}}/{}", kLackFile)};
}

}  // namespace

Build build_project(Builder& builder, Store& store, const source::Sources& submitted,
                    const BuildOptions& options) {
  const std::string& lines = options.project_lines.value();
  const auto* const paths = for_language(options.provide, kAnyLanguage);
  const source::Sources& provided =
      builder.teacher_files().provided(paths != nullptr ? *paths : std::vector<fs::path>{});
  Build build{.source_hash = submitted.hash()};
  ProjectFiles files =
      gather_project(submitted, provided, options, builder.toolchains().languages(), build);

  Key key;
  key.add("project").add(embedded::project_tool_sh).add(kStandInTools);
  const StoreEntry tools = store.obtain(key.hex(), [](const fs::path& folder) {
    for (const std::string& name : split_words(kStandInTools)) {
      write_file(folder / name, embedded::project_tool_sh);
    }
  });
  Program& program = build.program.emplace(
      Program{.folder = tools.folder, .needs_processes = true, .is_project = true});
  for (auto& [name, bytes] : files) {
    key.add(name).add(bytes);
    program.files[name] = Content::of_text(std::move(bytes));
  }
  add_toolchains(builder, lines, program, key);
  program.key = key.hex();
  return build;
}

}  // namespace gauntlet::compile

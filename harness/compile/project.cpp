#include "compile/project.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "compile/builder.hpp"
#include "embedded/project_tool.sh.hpp"
#include "source/file_kinds.hpp"
#include "source/litter.hpp"
#include "source/provided.hpp"
#include "source/shell_lines.hpp"
#include "support/archive/extract.hpp"
#include "support/hash.hpp"
#include "support/printable.hpp"

namespace gauntlet::compile {
namespace {

using ProjectFiles = std::map<std::string, std::string>;

// project_tool.sh stands in for each of these.
constexpr const char* kStandInTools =
    "sudo apt apt-get pip pip3 python python3 pytest git mvn gradle npm npx yarn docker "
    "docker-compose curl wget dotnet";

std::string top_of(const std::string& path) { return path.substr(0, path.find('/')); }

// An archive or a download often wraps a project in more folders. `known` are the paths that the
// problem names, so a folder among them belongs to the project.
ProjectFiles unwrapped(ProjectFiles files, const std::set<std::string>& known) {
  while (!files.empty()) {
    const std::string top = top_of(files.begin()->first);
    const auto is_inside = [&](const auto& file) { return file.first.starts_with(top + "/"); };
    if (!std::ranges::all_of(files, is_inside) || std::ranges::count(known, top, top_of) > 0) break;
    ProjectFiles inner;
    for (auto& [name, bytes] : files) inner[name.substr(top.size() + 1)] = std::move(bytes);
    files = std::move(inner);
  }
  return files;
}

Doubt project_doubt(std::string note, std::string remedy) {
  return {
      .flag = {.text = "In this project, " + note, .remedy = std::move(remedy), .unsettles = true},
      .note = std::move(note)};
}

// A command names a source that the project lacks. An LMS may have numbered the file.
void find_named_source(const std::string& wanted, const std::set<std::string>& known,
                       ProjectFiles& files, Build& build) {
  const fs::path path = wanted;
  std::vector<std::string> spare;
  for (const auto& [name, bytes] : files) {
    if (!known.contains(name) && fs::path(name).extension() == path.extension()) {
      spare.push_back(name);
    }
  }
  if (spare.empty()) return;
  const auto is_copy = [&](const fs::path& name) {
    return name.parent_path() == path.parent_path() &&
           source::without_copy_number(name.stem()) == path.stem();
  };
  if (std::ranges::count_if(spare, is_copy) == 1) {
    const std::string name = *std::ranges::find_if(spare, is_copy);
    files[wanted] = std::move(files.extract(name).mapped());
    build.notes.push_back(fmt::format("'{}' was used as {}", excerpt(name, 100), wanted));
    return;
  }
  build.doubts.push_back(project_doubt(
      fmt::format("there is no file {}, but there is '{}'", wanted, excerpt(spare.front(), 100)),
      "If that is the work, rename it and grade again, or set the score under 'overrides'."));
}

void add_provided(const source::Sources& provided, bool is_guessed, ProjectFiles& files,
                  Build& build) {
  for (const auto& [name, bytes] : provided.files) {
    const auto [own, is_new] = files.try_emplace(name, bytes);
    const auto squeezed = [](const std::string& text) {
      return source::squeezed_text(Content::of_text(text));
    };
    const bool differs = !is_new && squeezed(own->second) != squeezed(bytes);
    own->second = bytes;
    if (!differs) continue;
    const std::string note = fmt::format("the changed {} was replaced by the teacher's", name);
    if (!is_guessed) {
      build.notes.push_back(note);
      continue;
    }
    build.doubts.push_back(project_doubt(
        note,
        "Its name made it one of your tests. To settle which files are yours, run 'gauntlet export "
        "--format gauntlet' on the problem, check 'provide', and grade with that copy."));
    build.doubts.back().may_give_points = true;
  }
}

void doubt_unpacked_archives(const ProjectFiles& files, Build& build) {
  for (const auto& [name, bytes] : files) {
    const fs::path folder = fs::path(name).parent_path();
    const auto archive = std::ranges::find_if(folder, is_archive);
    if (archive == folder.end()) continue;
    build.doubts.push_back(project_doubt(
        fmt::format("'{}' was unpacked where it lies", excerpt(archive->native(), 100)),
        "Check whether the work is in that archive, or a test needs it."));
    return;
  }
}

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
  const std::set<std::string> named = source::words_in_lines(lines);
  std::set<std::string> known = named;
  for (const auto& [name, bytes] : provided.files) known.insert(name);

  Build build{.source_hash = submitted.hash()};
  ProjectFiles files = submitted.files;
  std::erase_if(files, [](const auto& file) { return source::is_left_out_of_project(file.first); });
  files = unwrapped(std::move(files), known);
  doubt_unpacked_archives(files, build);
  for (const std::string& word : named) {
    if (source::language_of_file(builder.toolchains().languages(), word) != nullptr &&
        !contains(word, "*") && !files.contains(word) && !provided.files.contains(word)) {
      find_named_source(word, known, files, build);
    }
  }
  add_provided(provided, options.provide_is_guessed, files, build);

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

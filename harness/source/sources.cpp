#include "source/sources.hpp"

#include <algorithm>
#include <cstdlib>

#include "source/lexer.hpp"
#include "source/litter.hpp"
#include "support/archive/extract.hpp"
#include "support/error.hpp"
#include "support/hash.hpp"
#include "support/text.hpp"

namespace gauntlet::source {
namespace {

constexpr std::size_t kMostSourceFiles = 2000;

Sources read_source_folder(const fs::path& folder, bool (*is_left_out)(std::string_view)) {
  Sources sources;
  std::size_t bytes = 0;
  for (auto entry = fs::recursive_directory_iterator(folder); entry != fs::end(entry); ++entry) {
    // Links are skipped, because one could lead to the answers.
    if (entry->is_symlink() || is_left_out(entry->path().filename().native()) ||
        is_part_of_environment(fs::absolute(entry->path()))) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file()) {
      bytes += entry->file_size();
      if (bytes > kLargestProgram || sources.files.size() == kMostSourceFiles) {
        throw InputError(folder, "holds more than 256 MiB or 2,000 files",
                         "Name the program's own folder or file.");
      }
      sources.files[entry->path().lexically_relative(folder)] =
          read_user_file(entry->path(), kLargestProgram);
    }
  }
  return sources;
}

Sources read_source_archive(const fs::path& archive, bool is_project) {
  const TempDir folder;
  const ExtractOptions limits{
      .bytes = kLargestProgram,
      .entries = kMostSourceFiles,
      .is_skipped = is_project ? is_left_out_of_project : is_within_tool_litter};
  throw_if_refused(archive, extract_nested(archive, folder.path(), limits));
  // Only the problem shows which folders belong to a project.
  if (is_project) return read_source_folder(folder.path(), is_left_out_of_project);
  // An archive of a folder holds the program inside that folder.
  fs::path top = folder.path();
  while (true) {
    const std::vector<fs::directory_entry> entries(fs::directory_iterator(top), {});
    if (entries.size() != 1 || !entries[0].is_directory()) {
      return read_source_folder(top, is_tool_litter);
    }
    top = entries[0].path();
  }
}

// Other judges have this header themselves, so their packages come without it.
void add_named_testlib(Sources& sources) {
  const char* const named = std::getenv(kTestlibVariable);
  std::set<fs::path> places;
  for (auto& [name, bytes] : sources.files) {
    if (!contains(bytes, "testlib.h") || fs::path(name).filename() == "testlib.h") continue;
    for (const Token& token : tokenize(bytes, Syntax::c)) {
      if (token.kind != Token::Kind::header || token.unquoted() != "testlib.h") continue;
      places.insert(fs::path(name).replace_filename("testlib.h"));
    }
  }
  for (const fs::path& place : places) {
    if (named == nullptr || *named == '\0' || sources.files.contains(place)) continue;
    sources.files[place] = read_user_file(named, kLargestProgram);
  }
  for (auto& [name, bytes] : sources.files) {
    if (!sources.files.contains(fs::path(name).replace_filename("testlib.h"))) continue;
    bytes = replace_all(bytes, "#include <testlib.h>", "#include \"testlib.h\"");
  }
}

void read_with_includes(const fs::path& file, std::map<fs::path, std::string>& found) {
  const auto [entry, is_new] = found.try_emplace(file);
  if (!is_new) return;
  entry->second = read_user_file(file, kLargestProgram);
  for (const Token& token : tokenize(entry->second, Syntax::c)) {
    if (token.kind != Token::Kind::header ||
        (!token.text.starts_with('"') && token.unquoted() != "testlib.h")) {
      continue;
    }
    const fs::path included = (file.parent_path() / token.unquoted()).lexically_normal();
    std::error_code unusable;
    if (fs::is_regular_file(included, unusable)) read_with_includes(included, found);
  }
}

}  // namespace

std::string Sources::hash() const {
  if (files.size() == 1) return sha256(files.begin()->second);
  Key key;
  for (const auto& [name, bytes] : files) key.add(name).add(sha256(bytes));
  return key.hex();
}

bool Sources::mentions(std::string_view text) const {
  return std::ranges::any_of(files, [&](const auto& file) { return contains(file.second, text); });
}

Sources read_sources(const fs::path& path, bool is_project) {
  std::error_code unusable;
  if (fs::is_directory(path, unusable)) {
    Sources folder = read_source_folder(path, is_project ? is_left_out_of_project : is_tool_litter);
    const bool wraps_archive = folder.files.size() == 1 && is_archive(folder.files.begin()->first);
    return wraps_archive ? read_source_archive(path / folder.files.begin()->first, is_project)
                         : std::move(folder);
  }
  if (is_archive(path)) return read_source_archive(path, is_project);
  Sources sources{.main = path.filename()};
  sources.files[sources.main] = read_user_file(path, kLargestProgram);
  return sources;
}

Sources read_trusted_sources(const fs::path& path) {
  if (fs::is_directory(path)) {
    Sources folder = read_source_folder(path, is_system_litter);
    add_named_testlib(folder);
    return folder;
  }
  const fs::path main = fs::absolute(path).lexically_normal();
  std::map<fs::path, std::string> found;
  read_with_includes(main, found);

  fs::path common = main.parent_path();
  for (const auto& [file, bytes] : found) common = common_folder(common, {file});
  Sources sources{.main = main.lexically_relative(common)};
  for (auto& [file, bytes] : found) {
    sources.files[file.lexically_relative(common)] = std::move(bytes);
  }
  add_named_testlib(sources);
  return sources;
}

fs::path top_folder_of(fs::path path, const Sources& sources) {
  for (auto left = std::ranges::distance(fs::path(sources.main)); left > 0; --left) {
    path = path.parent_path();
  }
  return path;
}

}  // namespace gauntlet::source

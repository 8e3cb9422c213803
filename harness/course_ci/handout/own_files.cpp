#include "course_ci/handout/own_files.hpp"

#include <algorithm>
#include <set>

#include "course_ci/handout/layout.hpp"
#include "source/litter.hpp"
#include "support/error.hpp"
#include "support/hash.hpp"
#include "support/output.hpp"
#include "support/text.hpp"

namespace gauntlet::course_ci {
namespace {

constexpr const char* kListFile = ".gauntlet/files.txt";
constexpr const char* kListStart = "format: gauntlet-handout-files/1\n";

// The hashes of the handout's files. Each covers a name and a content.
using FileHashes = std::set<std::string>;

std::string hash_of_file(const fs::path& folder, const fs::path& name) {
  FileSource source(folder / name);
  return Key().add(name.native()).add(sha256(source)).hex();
}

bool has_list(const fs::path& folder) {
  return with_signatures("", {{kListStart}}).recognises(folder / kListFile);
}

FileHashes read_list(const fs::path& folder) {
  if (!has_list(folder)) return {};
  const std::vector<std::string> lines = split_lines(read_file(folder / kListFile));
  return {lines.begin() + 1, lines.end()};
}

void write_list(const fs::path& folder, const FileHashes& hashes) {
  write_file_atomically(folder / kListFile,
                        kListStart + join({hashes.begin(), hashes.end()}, "\n") + "\n");
}

void refuse_others_files(const fs::path& folder, const std::vector<fs::path>& names,
                         const FileHashes& own) {
  Diagnostics faults;
  for (const fs::path& name : names) {
    const auto is_own = [&](const fs::path& file) {
      return fs::is_regular_file(file) && own.contains(hash_of_file(folder, name));
    };
    faults.attempt([&] { check_output(folder / name, {"file of the handout", is_own}); });
  }
  faults.throw_if_any();
}

// A folder may have the name of a case or a group that is now hidden.
void remove_with_empty_folders(const fs::path& folder, fs::path name) {
  std::error_code not_empty;
  while (!name.empty() && fs::remove(folder / name, not_empty)) name = name.parent_path();
}

}  // namespace

void check_handout_folder(const fs::path& folder) {
  const auto is_handout = [](const fs::path& path) {
    const auto is_litter = [](const fs::directory_entry& entry) {
      const std::string name = entry.path().filename();
      return source::is_system_litter(name) && name != kHandoutMachinery;
    };
    return has_list(path) ||
           (fs::is_directory(path) && std::all_of(fs::directory_iterator(path), {}, is_litter));
  };
  if (fs::exists(folder) && !fs::is_directory(folder)) {
    throw InputError(folder, "is not a folder", "Name a new folder for the handout.");
  }
  check_output(folder, {"handout", is_handout});
}

std::vector<fs::path> replace_handout(const fs::path& staged, const fs::path& folder) {
  const std::vector<fs::path> names = files_below(staged);
  FileHashes fresh;
  for (const fs::path& name : names) fresh.insert(hash_of_file(staged, name));
  FileHashes own = read_list(folder);
  own.insert(fresh.begin(), fresh.end());
  refuse_others_files(folder, names, own);

  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw InputError(folder, "cannot be made: " + error.message(), "Name another folder.");
  // Both handouts are listed for now, so that a run that is cut short can be repeated.
  write_list(folder, own);
  std::vector<fs::path> others;
  for (const fs::path& name : files_below(folder)) {
    if (name == kListFile || name.native().starts_with(".git/")) continue;
    if (fs::is_regular_file(staged / name)) continue;
    if (own.contains(hash_of_file(folder, name))) {
      remove_with_empty_folders(folder, name);
    } else if (!source::is_system_litter(name.filename().native())) {
      others.push_back(name);
    }
  }
  for (const fs::path& name : names) {
    const std::string bytes = read_file(staged / name);
    if (!has_content(folder / name, bytes)) write_file_atomically(folder / name, bytes);
    if (bytes.starts_with("#!")) fs::permissions(folder / name, fs::perms{0755});
  }
  write_list(folder, fresh);
  return others;
}

}  // namespace gauntlet::course_ci

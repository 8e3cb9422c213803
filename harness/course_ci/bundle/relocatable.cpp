#include "course_ci/bundle/relocatable.hpp"

#include <link.h>

#include <algorithm>
#include <set>
#include <utility>

#include "course_ci/bundle/templates.hpp"
#include "support/archive/extract.hpp"
#include "support/error.hpp"
#include "support/installation.hpp"
#include "support/output.hpp"
#include "support/text.hpp"

namespace gauntlet::course_ci {
namespace {

constexpr const char* kLibraries = "lib/gauntlet";

void add_file(std::vector<ZipEntry>& entries, const fs::path& name, const fs::path& file,
              bool executable = false) {
  entries.push_back({name, Content::of_file(file), executable});
}

// Adds a folder without Gauntlet's own build files and unit tests, which are there when it runs
// from a checkout. The tests in an example are a part of that example.
void add_folder(std::vector<ZipEntry>& entries, const fs::path& name, const fs::path& folder) {
  if (!fs::is_directory(folder)) return;
  for (ZipEntry& entry : zip_entries_of(folder)) {
    const bool for_build =
        entry.name.ends_with("CMakeLists.txt") || entry.name.ends_with("_test.cpp");
    if (for_build && folder.filename() != "examples") continue;
    entry.name = name / entry.name;
    entries.push_back(std::move(entry));
  }
}

std::vector<fs::path> loaded_libraries() {
  std::vector<fs::path> libraries;
  ::dl_iterate_phdr(
      [](dl_phdr_info* library, std::size_t /*size*/, void* found) {
        // The program itself and the kernel's vDSO have no path.
        if (contains(library->dlpi_name, "/")) {
          static_cast<std::vector<fs::path>*>(found)->emplace_back(library->dlpi_name);
        }
        return 0;
      },
      &libraries);
  return libraries;
}

// Adds glibc's character sets. Even a static glibc would load them from the machine, where they may
// be missing or too old.
void add_character_sets(std::vector<ZipEntry>& entries, const fs::path& glibc_folder) {
  const fs::path modules = glibc_folder / "gconv";
  if (!fs::is_directory(modules)) throw MachineError("cannot find glibc's " + modules.string());
  for (const fs::path& name : files_below(modules)) {
    const std::string text = name;
    const bool mainframe = text.starts_with("IBM1") || text.starts_with("IBM9");
    if (mainframe || text.ends_with(".cache")) continue;
    add_file(entries, fs::path(kLibraries) / "gconv" / name, modules / name);
  }
  for (const fs::path locale : {"/usr/lib/locale/C.utf8", "/usr/lib/locale/C.UTF-8"}) {
    if (!fs::exists(locale / "LC_CTYPE")) continue;
    return add_file(entries, fs::path(kLibraries) / "locale/C.utf8/LC_CTYPE", locale / "LC_CTYPE");
  }
}

// Adds the time zones, because many container images have none.
void add_time_zones(std::vector<ZipEntry>& entries) {
  const fs::path zones = "/usr/share/zoneinfo";
  if (!fs::is_directory(zones)) return;
  std::set<fs::path> names;
  // Unlike files_below, this keeps the links by which many zones are named.
  for (const auto& file : fs::recursive_directory_iterator(zones)) {
    if (file.is_regular_file()) names.insert(file.path().lexically_relative(zones));
  }
  for (const fs::path& name : names) {
    const char first = name.string().front();
    const bool is_zone = first >= 'A' && first <= 'Z';
    if (is_zone) add_file(entries, fs::path(kLibraries) / "zoneinfo" / name, zones / name);
  }
}

void add_program(std::vector<ZipEntry>& entries) {
  const fs::path folder = kLibraries;
  add_file(entries, "bin/gauntlet", templates_folder() / "launcher", true);
  add_file(entries, "libexec/gauntlet/gauntlet-runner", runner_executable(), true);
  if (const auto root = relocatable_root()) return add_folder(entries, folder, *root / folder);

  add_file(entries, folder / "gauntlet", own_executable());
  add_time_zones(entries);
  for (const fs::path& library : loaded_libraries()) {
    const std::string name = library.filename();
    if (library.parent_path().filename() == "gconv") continue;
    const bool loader = name.starts_with("ld-") || name.starts_with("ld64");
    add_file(entries, folder / (loader ? kBundledLoader : name), library, loader);
    if (name.starts_with("libc.so")) add_character_sets(entries, library.parent_path());
  }
}

void add_data(std::vector<ZipEntry>& entries, Contents contents) {
  const fs::path data = data_folder();
  const auto add_part = [&](const fs::path& part) {
    add_folder(entries, "share/gauntlet" / part, data / part);
  };
  const fs::path docs = fs::exists(data / "docs") ? data / "docs" : data / "../doc/gauntlet";
  if (contents == Contents::judge_only) {
    add_part("generators/kit");
    add_folder(entries, "share/doc/gauntlet/licences", docs / "licences");
    return;
  }
  for (const char* part :
       {"cases", "generators", "reference", "ci/examples", "ci/templates", ".github/actions"}) {
    add_part(part);
  }
  add_folder(entries, "share/doc/gauntlet", docs);
}

bool is_relocatable_copy(const fs::path& tarball) {
  return std::ranges::any_of(names_in_archive(tarball), [](const std::string& name) {
    return name.starts_with("gauntlet-") && name.ends_with("/libexec/gauntlet/gauntlet-runner");
  });
}

}  // namespace

void write_relocatable(const fs::path& tarball, Contents contents, std::vector<ZipEntry> extras) {
  const Output output(tarball, {"tarball of Gauntlet", is_relocatable_copy});
  std::vector<ZipEntry> entries = std::move(extras);
  add_program(entries);
  add_data(entries, contents);
  for (ZipEntry& entry : entries) entry.name = "gauntlet-" + version() + "/" + entry.name;
  const TempDir staging;
  write_tarball(staging.path() / "tarball", entries);
  output.write(read_file(staging.path() / "tarball"));
}

}  // namespace gauntlet::course_ci

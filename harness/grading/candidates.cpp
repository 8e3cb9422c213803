#include "grading/candidates.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "source/file_kinds.hpp"
#include "support/encoding/unicode.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::grading {

FileIndexes distinct(const Inventory& files, FileIndexes programs) {
  // So many programs are not tried anyway, and comparing them would take long.
  constexpr std::size_t kMostCompared = 500;
  if (programs.size() < 2 || programs.size() > kMostCompared) return programs;
  std::set<std::string> seen;
  std::erase_if(programs, [&](std::size_t i) { return !seen.insert(files.identity_of(i)).second; });
  return programs;
}

FileIndexes nameless_programs(const Inventory& files) {
  FileIndexes nameless = files.programs();
  std::erase_if(nameless, [&](std::size_t file) {
    const Naming most = files.graph_of(file).is_ready_made(file) ? Naming::none : Naming::folder;
    return files[file].standing != Standing::plain || std::ranges::max(files[file].claims) > most;
  });
  for (const std::size_t file : FileIndexes(nameless)) {
    if (!source::is_called_main(files[file].name)) continue;
    const FileIndexes needed = files.graph_of(file).needed_by({file});
    std::erase_if(nameless, [&](std::size_t other) { return other != file && has(needed, other); });
  }
  return distinct(files, nameless);
}

FileIndexes best_named(const Inventory& files, const MatchRules& rules, std::size_t target,
                       TestDrivers drivers) {
  std::tuple strongest(false, false, Naming::none);
  FileIndexes named;
  for (const std::size_t file : files.programs()) {
    const source::Programs& graph = files.graph_of(file);
    const Naming claim = files[file].claims[target];
    if (claim == Naming::none || files[file].standing != Standing::plain) continue;
    // test_sum.c must not be taken for the problem sum, but test1.c is meant for the problem test1.
    if (drivers == TestDrivers::left_out && graph.is_test_driver(file) &&
        std::ranges::max(claims_of(files[file].name, rules)) < Naming::pattern) {
      continue;
    }
    const std::tuple strength(!graph.is_ready_made(file),
                              !source::is_marked_as_outdated(files[file].name), claim);
    if (strength > strongest) named.clear();
    strongest = std::max(strongest, strength);
    if (strength == strongest) named.push_back(file);
  }
  return distinct(files, named);
}

FileIndexes files_called(const Inventory& files, const std::string& chosen) {
  const std::string wanted = normalise(replace_all(chosen, "\\", "/"));
  FileIndexes found;
  for (std::size_t file = 0; file < files.size(); ++file) {
    if (fold("/" + files[file].name).ends_with(fold("/" + wanted))) found.push_back(file);
  }
  source::keep_if_any(found, [&](std::size_t file) { return files[file].name == wanted; });
  source::keep_if_any(found, [&](std::size_t file) {
    return files[files[file].original].standing != Standing::litter;
  });
  for (const std::size_t file : FileIndexes(found)) {
    if (files[file].original != file) std::erase(found, files[file].original);
  }
  return found;
}

std::string listed(const Inventory& files, const FileIndexes& some) {
  constexpr std::size_t kMostListed = 6;
  std::vector<std::string> names;
  for (const std::size_t file : some) {
    if (names.size() < kMostListed) names.push_back("'" + excerpt(files[file].name, 120) + "'");
  }
  if (some.size() > names.size()) {
    names.push_back(fmt::format("{} more", some.size() - names.size()));
  }
  return join(names, ", ");
}

}  // namespace gauntlet::grading

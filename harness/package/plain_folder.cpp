#include "package/plain_folder.hpp"

#include <set>

#include "package/case_files.hpp"
#include "package/reading.hpp"

namespace gauntlet {

Problem load_plain_folder(const fs::path& folder) {
  Problem problem = problem_in(folder, folder);
  std::vector<CaseFolder> found = find_case_files(folder, problem.warnings);
  double total = 0;
  for (const CaseFolder& part : found) total += static_cast<double>(part.cases.size());

  std::set<std::string> names;
  for (CaseFolder& part : found) {
    const char* const top_name = found.size() == 1 ? "all" : "top-level";
    const std::string name = part.name.empty() ? top_name : replace_all(part.name, "/", "-");
    if (!is_safe_name(name) || !names.insert(name).second) {
      throw InputError(folder / part.name, "cannot name a group", "Rename this folder.");
    }
    problem.groups.push_back({.name = name,
                              .points = 100 * static_cast<double>(part.cases.size()) / total,
                              .scoring = Scoring::sum,
                              .reveal = Reveal::cases,
                              .cases = std::move(part.cases)});
  }
  return problem;
}

}  // namespace gauntlet

#include "package/plain_folder.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "package/case_files.hpp"
#include "package/reading.hpp"

namespace gauntlet {
namespace {

bool is_named_as(const CaseFolder& part, const std::vector<std::string>& words) {
  const std::string name = lowercase(part.name);
  return std::any_of(words.begin(), words.end(),
                     [&](const std::string& word) { return contains(name, word); });
}

bool holds_samples(const CaseFolder& part) {
  return is_named_as(part, {"sample", "example", "public", "样例"});
}

// Setting samples apart says that the other cases are not for students' eyes.
Reveal reveal_of(const CaseFolder& part, const std::vector<CaseFolder>& all) {
  const bool hidden = is_named_as(part, {"secret", "hidden", "private"}) ||
                      (!holds_samples(part) && std::any_of(all.begin(), all.end(), holds_samples));
  return hidden ? Reveal::verdicts : Reveal::cases;
}

}  // namespace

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
                              .reveal = reveal_of(part, found),
                              .cases = std::move(part.cases)});
  }
  return problem;
}

}  // namespace gauntlet

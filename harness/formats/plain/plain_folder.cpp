#include "formats/plain/plain_folder.hpp"

#include <algorithm>
#include <set>

#include "formats/plain/case_files.hpp"
#include "formats/reading.hpp"
#include "support/text.hpp"

namespace gauntlet::formats {
namespace {

bool is_named_as(const CaseFolder& part, const std::vector<std::string>& words) {
  const std::string name = lowercase(part.name);
  return std::ranges::any_of(words, [&](const std::string& word) { return contains(name, word); });
}

bool holds_samples(const CaseFolder& part) {
  return is_named_as(part, {"sample", "example", "public", "样例"});
}

// What students see of a group. If a teacher keeps samples in their own folder, the other cases are
// not meant for students.
Reveal reveal_of(const CaseFolder& part, const std::vector<CaseFolder>& all) {
  const bool hidden = is_named_as(part, {"secret", "hidden", "private"}) ||
                      (!holds_samples(part) && std::ranges::any_of(all, holds_samples));
  return hidden ? Reveal::verdicts : Reveal::cases;
}

bool is_blank(const fs::path& file) {
  constexpr std::uintmax_t kLongestBlank = 16;
  std::error_code unreadable;
  return fs::file_size(file, unreadable) <= kLongestBlank &&
         trim(without_bom(read_user_file(file, kLongestBlank))).empty();
}

// Warns of empty answer files. A solution that crashed while it wrote the answers leaves such
// files.
void warn_of_empty_answers(Problem& problem) {
  std::vector<fs::path> blank;
  std::size_t count = 0;
  for (const Group& group : problem.groups) {
    count += group.cases.size();
    for (const Case& test : group.cases) {
      if (is_blank(test.want.output.file)) blank.push_back(test.want.output.file);
    }
  }
  if (blank.empty() || blank.size() == count) return;
  const std::string more =
      blank.size() > 1 ? " (like " + plural(blank.size() - 1, "other answer") + ")" : "";
  problem.warnings.push_back({.file = blank.front(),
                              .cause = "is empty" + more + ", so only printing nothing passes",
                              .remedy = "If that is not meant, write the answer again."});
}

}  // namespace

Problem load_plain_folder(const fs::path& folder, std::vector<fs::path>* others) {
  Problem problem = problem_in(folder, folder);
  std::vector<CaseFolder> found = find_case_files(folder, problem.warnings, others);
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
  warn_of_empty_answers(problem);
  return problem;
}

}  // namespace gauntlet::formats

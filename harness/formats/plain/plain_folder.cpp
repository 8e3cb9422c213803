#include "formats/plain/plain_folder.hpp"

#include <algorithm>
#include <set>

#include "formats/plain/case_files.hpp"
#include "formats/plain/other_files.hpp"
#include "formats/plain/reveal.hpp"
#include "formats/reading.hpp"
#include "support/text.hpp"

namespace gauntlet::formats {
namespace {

bool holds_samples(const CaseFolder& part) { return marking_of(part.name) == Marking::sample; }

// What students see of a group. If a teacher keeps samples in their own folder, the other cases are
// not meant for students.
Reveal reveal_of(const CaseFolder& part, bool has_samples) {
  const Marking marking = marking_of(part.name);
  const bool hidden = marking == Marking::hidden || (marking == Marking::none && has_samples);
  return hidden ? Reveal::verdicts : Reveal::cases;
}

// Only a whole group can be hidden, so a case such as hidden1.in beside sample1.in is shown.
void warn_of_shown_secrets(Problem& problem) {
  for (const Group& group : problem.groups) {
    if (group.reveal != Reveal::cases) continue;
    std::set<std::string> seen = {"", problem.name};
    for (const Case& test : group.cases) {
      std::string name = test.name;
      std::erase_if(name, is_digit);
      if (!seen.insert(name).second || marking_of(name) != Marking::hidden) continue;
      problem.warnings.push_back({.file = test.run.input.file,
                                  .cause = "is named as a hidden case, but students will see it",
                                  .remedy = "Move such cases into a subfolder named 'hidden'."});
      return;
    }
  }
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

Problem load_plain_folder(const Location& at, const std::vector<fs::path>& used) {
  const fs::path& folder = at.path;
  Problem problem = problem_in(folder, folder);
  CaseFiles files = find_case_files(folder);
  std::erase_if(files.others, [&](const fs::path& file) { return has(used, file); });
  // First, because another judge's files explain why some cases are not pairs.
  if (!at.as_plain) problem.warnings = check_other_files(folder, files);
  files.throw_if_faulty();
  problem.warnings.insert(problem.warnings.end(), files.warnings.begin(), files.warnings.end());
  std::vector<CaseFolder>& found = files.folders;
  const bool has_samples = std::ranges::any_of(found, holds_samples);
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
                              .reveal = reveal_of(part, has_samples),
                              .cases = std::move(part.cases)});
  }
  warn_of_empty_answers(problem);
  warn_of_shown_secrets(problem);
  return problem;
}

}  // namespace gauntlet::formats

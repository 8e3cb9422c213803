#include "author/scaffold/from_cases.hpp"

#include "author/scaffold/new_problem.hpp"
#include "explain/guessed_inputs.hpp"
#include "formats/export.hpp"
#include "formats/native/problem_file.hpp"
#include "support/text.hpp"

namespace gauntlet::author {

ProblemFromCases write_problem_from(const Problem& loaded, const Problem& built,
                                    const fs::path& folder) {
  check_problem_name(folder);
  if (!loaded.input.empty()) {
    throw InputError(loaded.file, "this problem has a description already",
                     "Edit it there, or copy the problem with `gauntlet export`.");
  }
  // The name of a folder, such as "tests", is no title.
  const auto with_new_title = [&] {
    Problem problem = built;
    if (problem.title == problem.name) problem.title.clear();
    return problem;
  };
  ProblemFromCases written{
      .guess = explain::guess_from_cases(built),
      .losses = formats::export_problem(loaded, with_new_title, formats::kNativeFormat, folder)};
  if (written.guess.description.empty()) return written;

  std::string key = "input: |\n";
  for (const std::string& line : split_lines(written.guess.description)) key += "  " + line + '\n';
  // The key goes before the long list of cases, where the teacher will see them.
  const fs::path file = folder / formats::kProblemFile;
  std::string text = read_file(file);
  if (!text.ends_with('\n')) text += '\n';
  text.insert(std::min(text.find("\ngroups:"), text.size() - 1) + 1, key);
  write_file_atomically(file, text);
  return written;
}

}  // namespace gauntlet::author

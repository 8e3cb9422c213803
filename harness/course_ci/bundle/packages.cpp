#include "course_ci/bundle/packages.hpp"

#include <algorithm>
#include <set>

#include "course_ci/bundle/templates.hpp"
#include "judge/evidence/evidence.hpp"
#include "judge/unit/frameworks.hpp"
#include "source/file_kinds.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::course_ci {
namespace {

// Debian and Ubuntu have each of these in a package of the same name.
constexpr const char* kLinters =
    "black checkstyle clang-format clang-tidy cppcheck cpplint flake8 mypy pycodestyle pydocstyle "
    "pylint shellcheck";
constexpr const char* kAlwaysThere = "! awk g++ gcc grep python3 sed sh test";

bool is_built_by_make(compile::Resources& resources, const Problem& problem) {
  const auto has_makefile = [&](const auto& provided) {
    return std::ranges::any_of(resources.builder.teacher_files().provided(provided.second).files,
                               [](const auto& file) { return source::is_makefile(file.first); });
  };
  return std::ranges::any_of(problem.provide, has_makefile) ||
         std::ranges::any_of(problem.build,
                             [](const auto& rule) { return !rule.second.make.empty(); });
}

}  // namespace

std::set<std::string> needed_packages(compile::Resources& resources,
                                      const std::vector<Problem>& problems,
                                      std::vector<Diagnostic>& warnings) {
  std::set<std::string> packages;
  for (const Problem& problem : problems) {
    if (is_built_by_make(resources, problem)) packages.insert("make");
    for (const Group& group : problem.groups) {
      if (!group.memcheck.empty()) packages.insert(judge::kValgrindPackage);
      if (!group.tests.empty()) {
        const judge::FrameworkRow& row = judge::framework_of(resources, group);
        if (!row.package.empty()) packages.insert(row.package);
        if (row.framework == Framework::googletest) packages.insert("libgmock-dev");
        if (has(row.families, source::Family::java)) packages.insert("default-jdk-headless");
      }
      const std::vector<std::string> words = split_words(group.command);
      if (words.empty() || has(split_words(kAlwaysThere), words.front())) continue;
      if (has(split_words(kLinters), words.front())) {
        packages.insert(words.front());
      } else {
        warnings.push_back(
            {.file = problem.file,
             .cause = "the bundle cannot install what '" + excerpt(group.command, 60) + "' needs",
             .remedy = "If the service lacks it, install it in the job."});
      }
    }
  }
  return packages;
}

std::vector<Diagnostic> write_package_script(compile::Resources& resources,
                                             const std::vector<Problem>& problems,
                                             const fs::path& folder) {
  std::vector<Diagnostic> warnings;
  const std::set<std::string> packages = needed_packages(resources, problems, warnings);
  fs::remove(folder / "install-packages");
  if (packages.empty()) return warnings;
  write_template("packages", folder, {{"PACKAGES", join({packages.begin(), packages.end()}, " ")}});
  return warnings;
}

}  // namespace gauntlet::course_ci

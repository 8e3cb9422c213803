#include "formats/course/commands.hpp"

#include <fmt/core.h>

#include <set>

#include "formats/reading.hpp"
#include "source/file_kinds.hpp"
#include "source/litter.hpp"
#include "source/shell_lines.hpp"

namespace gauntlet::formats {

void make_project(Problem& problem, Project kind) {
  problem.project = kind;
  Limits& limits = problem.defaults.limits;
  limits.memory_mib = 4096;
  limits.processes = 256;
  limits.time_factors = false;
}

Case command_case(const Problem& problem, std::string name, std::string line, double seconds) {
  Case test = case_like(problem.defaults, std::move(name), {}, {});
  test.run.shell_line = std::move(line);
  test.want.output_rule.emplace();
  test.origin.lacks_input = true;
  set_own_time(test, seconds);
  return test;
}

void warn_of_unusable_tools(Problem& problem) {
  std::set<std::string> named;
  for (const Group& group : problem.groups) {
    for (const Case& test : group.cases) {
      const auto tool = source::unusable_tool_in(test.run.shell_line);
      if (!tool || !named.insert(*tool).second) continue;
      problem.warnings.push_back(
          {.file = problem.file,
           .line = test.origin.line,
           .cause = fmt::format("test '{}' calls {}. So a failure there or later is a judge "
                                "error, with no score",
                                group.name, *tool),
           .remedy = "Call the compiler and the tests directly, or grade with 'tests' in a "
                     "gauntlet.yaml."});
    }
  }
}

bool is_named_as_test(const fs::path& path) {
  const std::string stem = path.stem();
  return source::has_word_among(path, "test tests spec conftest") || stem.ends_with("Test") ||
         stem.ends_with("Tests") || path.filename() == "catch.hpp" ||
         path.filename() == "doctest.h" ||
         (path.extension() == ".jar" && source::has_word_among(path, "junit hamcrest"));
}

std::vector<fs::path> own_files_below(const fs::path& folder) {
  std::vector<fs::path> files;
  for (auto entry = fs::recursive_directory_iterator(folder); entry != fs::end(entry); ++entry) {
    if (entry->is_symlink() || source::is_litter(entry->path().filename().native()) ||
        source::is_environment(entry->path().filename().native())) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file()) {
      files.push_back(entry->path().lexically_relative(folder));
    }
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace gauntlet::formats

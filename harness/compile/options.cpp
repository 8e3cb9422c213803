#include "compile/options.hpp"

namespace gauntlet::compile {
namespace {

CaseFiles case_files_of(const Problem& problem) {
  CaseFiles files{{problem.hidden_case_files.begin(), problem.hidden_case_files.end()}};
  for (const Group& group : every_group(problem)) {
    for (const Case& test : group.cases) {
      for (const auto& [name, content] : test.run.files) files.add(name);
      for (const auto& [name, content] : test.want.writes) files.add(name);
      for (const std::string& name : test.origin.needs_writes) files.add(name);
      if (!test.run.shell_line.empty()) files.add_any();
    }
  }
  return files;
}

std::optional<std::string> project_lines_of(const Problem& problem) {
  if (!problem.is_project()) return std::nullopt;
  std::string lines;
  for (const Group& group : every_group(problem)) {
    for (const Case& test : group.cases) lines += test.run.shell_line + '\n';
  }
  return lines;
}

}  // namespace

BuildOptions submission_options(const Problem& problem) {
  BuildOptions options = reference_options(problem);
  options.trusted = false;
  options.limits = problem.defaults.limits;
  options.languages = problem.languages;
  options.strict = problem.strict;
  options.optional_languages = problem.optional_languages;
  options.reference = problem.reference;
  options.starter = problem.starter;
  return options;
}

BuildOptions reference_options(const Problem& problem) {
  std::vector<fs::path> tests;
  for (const Group& group : every_group(problem)) {
    tests.insert(tests.end(), group.tests.begin(), group.tests.end());
  }
  return {.trusted = true,
          .submit = problem.submit,
          .provide = problem.provide,
          .rules = problem.build,
          .tests = std::move(tests),
          .uses_files = problem.uses_files(),
          .encodings = problem.encodings,
          .needs_program = needs_program(problem),
          .case_files = case_files_of(problem),
          .project_lines = project_lines_of(problem),
          .guessed_files = problem.guessed_files};
}

}  // namespace gauntlet::compile

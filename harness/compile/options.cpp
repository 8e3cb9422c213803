#include "compile/options.hpp"

namespace gauntlet::compile {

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
          .needs_program = needs_program(problem)};
}

}  // namespace gauntlet::compile

// 1.in, 1.out, 2.in and so on, which Hydro, Luogu, QDUOJ and HUSTOJ all take.
#include <fmt/core.h>

#include "formats/writers.hpp"

namespace gauntlet::formats {

void write_flat(const ExportJob& job) {
  const Problem& problem = job.problem();
  if (problem.checker && problem.checker->drives_submission()) {
    throw InputError(problem.file,
                     "an interactive or multi-pass problem cannot be written as inputs and answers",
                     "Use --format icpc.");
  }
  std::size_t number = 0;
  std::vector<std::string> groups;
  for (std::size_t g = 0; g < problem.groups.size(); ++g) {
    const std::size_t first = number + 1;
    for (const TestCase& test : job.suite.cases[g]) {
      test.input.write_to(job.folder / fmt::format("{}.in", ++number));
      test.answer.write_to(job.folder / fmt::format("{}.out", number));
      const CaseOptions& options = options_of(test);
      if (!options.arguments.empty() || !options.files.empty() || options.time_seconds ||
          options.memory_mib || options.comparison) {
        job.lose("The arguments, files, limits and comparisons of single cases are left out.");
      }
    }
    const Group& group = problem.groups[g];
    groups.push_back(fmt::format("{} is cases {} to {} ({} points, {})", group.name, first, number,
                                 format_number(group.points), name_of(group.scoring)));
  }
  job.lose(fmt::format(
      "Only the cases are written. The limits are --time-limit {} --memory-limit {}.",
      format_number(problem.limits.time_seconds, 3), format_number(problem.limits.memory_mib)));
  job.lose("Every case weighs the same. Of the groups, " + join(groups, "; ") + ".");
  const Comparison& rules = problem.comparison;
  if (problem.checker) {
    job.lose("The checker is left out, so other right outputs than the answer will fail.");
  } else if (rules.mode != CompareMode::lines || rules.ignore_case || rules.absolute_tolerance ||
             rules.relative_tolerance) {
    job.lose(fmt::format(
        "The comparison ({}), with any tolerance and rule for letter case, is left out.",
        name_of(rules.mode)));
  }
  if (!problem.included.empty() || !problem.file_stem.empty()) {
    job.lose("Included files, and the names of input and output files, are left out.");
  }
}

}  // namespace gauntlet::formats

// 1.in, 1.out, 2.in and so on, which Hydro, Luogu, QDUOJ and HUSTOJ all take.
#include <fmt/core.h>

#include "formats/format.hpp"
#include "support/text.hpp"

namespace gauntlet::formats {

namespace {

void write_flat(const ExportJob& job) {
  const Problem& problem = job.problem;
  if (problem.defaults.check.drives_submission()) {
    throw InputError(problem.file,
                     "an interactive or multi-pass problem cannot be written as inputs and answers",
                     "Use --format icpc.");
  }
  std::size_t number = 0;
  std::vector<std::string> groups;
  for (const Group& group : problem.groups) {
    const std::size_t first = number + 1;
    for (const Case& test : group.cases) {
      test.run.input.write_to(job.folder / fmt::format("{}.in", ++number));
      test.want.output.write_to(job.folder / fmt::format("{}.out", number));
      if (!test.run.arguments.empty() || !test.run.files.empty() ||

          test.limits != problem.defaults.limits ||
          test.check.comparison != problem.defaults.check.comparison) {
        job.lose("The arguments, files, limits and comparisons of single cases are left out.");
      }
    }

    groups.push_back(fmt::format("{} is cases {} to {} ({} points, {})", group.name, first, number,
                                 format_number(group.points), name_of(group.scoring)));
  }
  job.lose(
      fmt::format("Only the cases are written. The limits are --time-limit {} --memory-limit {}.",
                  format_number(problem.defaults.limits.time_seconds, 3),
                  format_number(problem.defaults.limits.memory_mib)));
  job.lose("Every case weighs the same. Of the groups, " + join(groups, "; ") + ".");
  const Comparison& rules = problem.defaults.check.comparison;
  if (problem.checker()) {
    job.lose("The checker is left out, so other right outputs than the answer will fail.");
  } else if (rules.mode != CompareMode::lines || rules.ignore_case || rules.has_tolerance()) {
    job.lose(fmt::format(
        "The comparison ({}), with any tolerance and rule for letter case, is left out.",
        name_of(rules.mode)));
  }
  if (!problem.provide.empty() || problem.uses_files()) {
    job.lose("Provided files, and the names of input and output files, are left out.");
  }
}

}  // namespace

// It is read back as a plain folder, which is what a folder is when no row recognises it.
Format flat_format() {
  return {.name = "flat",
          .write = write_flat,
          .readers = "Hydro, Luogu, QDUOJ and HUSTOJ take these files as test data."};
}

}  // namespace gauntlet::formats

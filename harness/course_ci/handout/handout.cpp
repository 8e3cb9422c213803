#include "course_ci/handout/handout.hpp"

#include <fmt/core.h>
#include <sys/utsname.h>

#include <algorithm>

#include "course_ci/bundle/packages.hpp"
#include "course_ci/bundle/public_problem.hpp"
#include "course_ci/bundle/templates.hpp"
#include "course_ci/handout/case_parts.hpp"
#include "course_ci/handout/handout_pages.hpp"
#include "course_ci/handout/layout.hpp"
#include "course_ci/handout/own_files.hpp"
#include "formats/native/problem_file.hpp"
#include "formats/statements.hpp"
#include "source/provided.hpp"
#include "support/hash.hpp"
#include "support/printable.hpp"
#include "support/yaml/writer.hpp"

namespace gauntlet::course_ci {
namespace {

// The starter with all that is built with it, so that a student can compile it by hand.
void write_work(const Problem& open, const fs::path& folder) {
  source::Sources work;
  if (!open.starter.empty()) work = source::read_starter(open.starter);
  for (const auto& [language, paths] : open.provide) {
    for (const auto& [name, bytes] : source::read_provided(paths).files) {
      const bool clashes = work.files.try_emplace(name, bytes).first->second != bytes;
      if (clashes && open.provide.size() > 1) work.files[language + "/" + name] = bytes;
    }
  }
  for (const auto& [language, rule] : open.build) {
    work.files.merge(source::read_provided(rule.classpath).files);
  }
  for (const Group& group : open.groups) work.files.merge(source::read_provided(group.tests).files);
  for (const auto& [name, data] : open.defaults.run.files) work.files.emplace(name, data.read());
  // Some archives, and Git, drop an empty folder.
  if (work.files.empty()) work.files[".gitkeep"] = "";
  for (const auto& [name, bytes] : work.files) write_file(folder / name, bytes);
}

void write_samples(const Problem& open, const fs::path& folder) {
  for (const Group& group : open.groups) {
    if (!group.has_data_cases()) continue;
    for (const Case& test : group.cases) {
      for (const auto& parts : {given_parts(open, test), expected_parts(test)}) {
        for (const CasePart& part : parts) {
          part.content.write_to(folder / (sample_stem_of(group, test) + part.ending));
        }
      }
    }
  }
}

std::string facts_of(const std::vector<HandedProblem>& problems) {
  YamlWriter yaml;
  yaml.text("format", kHandoutFormat);
  yaml.list("problems", problems, [&](const HandedProblem& problem) {
    yaml.text("name", problem.open.name);
    yaml.flag("has_public_cases", !problem.open.groups.empty());
    yaml.flag("has_hidden_cases", problem.hides_cases);
  });
  return yaml.take();
}

// Returns nothing if no problem has a public case.
std::optional<CheckNeeds> write_check(compile::Resources& resources, grading::Assignment assignment,
                                      const std::vector<HandedProblem>& problems,
                                      const fs::path& folder, std::vector<Diagnostic>& warnings) {
  const std::vector<grading::AssignedProblem> assigned = std::exchange(assignment.problems, {});
  std::vector<Problem> open;
  for (std::size_t i = 0; i < problems.size(); ++i) {
    if (problems[i].open.groups.empty()) continue;
    open.push_back(problems[i].open);
    assignment.problems.push_back(assigned[i]);
  }
  if (open.empty()) return std::nullopt;
  const fs::path machinery = folder / kHandoutMachinery;
  write_public_judge(assignment, open, "# Written by `gauntlet handout`.\n", machinery, warnings);
  write_file(folder / kHandoutFacts, facts_of(problems));
  // The teacher's own flags and time factors decide verdicts too.
  if (const fs::path table = source::user_language_file(); fs::is_regular_file(table)) {
    write_file(machinery / "languages.yaml", read_file(table));
  }
  utsname system{};
  ::uname(&system);
  FileSource tarball(machinery / "gauntlet.tar.gz");
  write_template("handout", folder,
                 {{"MACHINE", system.machine}, {"HASH", sha256(tarball).substr(0, 16)}});
  std::vector<Diagnostic> only_for_services;
  return CheckNeeds{system.machine, needed_packages(resources, open, only_for_services)};
}

void warn_of_public_share(const HandedProblem& problem, std::vector<Diagnostic>& warnings) {
  if (problem.open.groups.empty()) {
    warnings.push_back(
        {.file = problem.whole.file,
         .cause = "has no case that students may see, so it gets no samples and no self-check",
         .remedy = "Give a group 'reveal: cases' in a gauntlet.yaml, which 'export' can write. "
                   "In a plain folder, put some cases in a folder called samples."});
  } else if (!problem.hides_cases && problem.whole.format != formats::kNativeFormat) {
    warnings.push_back({.file = problem.whole.file,
                        .cause = "every case is public, so students get all inputs and answers",
                        .remedy = problem.whole.format.empty()
                                      ? "To keep some back, put them in a folder called hidden."
                                      : "To keep some back, run 'gauntlet export --format "
                                        "gauntlet', and change 'reveal' in the copy."});
  }
}

std::string summary_of(const HandedProblem& problem) {
  std::vector<std::string> statements;
  for (const auto& [language, file] : problem.whole.statements) {
    statements.push_back(file.filename());
  }
  return printable_line(fmt::format("{}: {} of {} public; {}", problem.whole.name,
                                    count_cases(problem.open),
                                    plural(count_cases(problem.whole), "case"),
                                    statements.empty() ? "no statement" : join(statements, ", "))) +
         "\n";
}

Diagnostic warning_of_others(const fs::path& folder, const std::vector<fs::path>& others) {
  return {.file = folder,
          .cause = fmt::format("holds {} of yours: {}", plural(others.size(), "file"),
                               excerpt(join({others.begin(), others.end()}, ", "), 300)),
          .remedy = "Students get the whole folder. Remove what they must not see."};
}

}  // namespace

BundleSummary write_handout(compile::Resources& resources, const grading::Assignment& assignment,
                            const std::vector<Suite>& suites, bool with_check,
                            const fs::path& folder) {
  BundleSummary summary;
  const TempDir staging(resources.store.scratch());
  const fs::path& staged = staging.path();
  std::vector<HandedProblem> problems;
  for (std::size_t i = 0; i < suites.size(); ++i) {
    std::ranges::move(check_shipped_files(suites[i].problem), std::back_inserter(summary.warnings));
    HandedProblem& problem =
        problems.emplace_back(hand_out(resources, suites[i], assignment.problems[i].weight));
    problem.whole.statements = formats::find_statements(problem.whole, resources.store.scratch());
    warn_of_public_share(problem, summary.warnings);
    summary.text += summary_of(problem);

    const fs::path pages = staged / pages_folder_of(problem.open);
    write_work(problem.open, staged / kWorkFolder / problem.open.name);
    write_samples(problem.open, pages);
    write_problem_pages(resources, assignment, problem, pages, summary.warnings);
  }
  std::optional<CheckNeeds> check;
  if (with_check) check = write_check(resources, assignment, problems, staged, summary.warnings);
  write_file(staged / "index.html", index_page(assignment, problems, check));

  const std::vector<fs::path> others = replace_handout(staged, folder);
  if (!others.empty()) summary.warnings.push_back(warning_of_others(folder, others));
  return summary;
}

}  // namespace gauntlet::course_ci

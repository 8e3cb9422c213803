#include <fmt/core.h>

#include "course_ci/bundle/bundle.hpp"
#include "course_ci/bundle/packages.hpp"
#include "course_ci/bundle/public_problem.hpp"
#include "course_ci/bundle/relocatable.hpp"
#include "course_ci/bundle/templates.hpp"
#include "formats/native/problem_writer.hpp"
#include "support/output.hpp"
#include "support/printable.hpp"
#include "support/yaml/writer.hpp"

namespace gauntlet::course_ci {
namespace {

constexpr std::string_view kGeneratedNotice =
    "# Written by `gauntlet bundle`. This whole folder is replaced each time.\n";

// The assignment as students may see it: without the seed, the roster, extensions and overrides.
std::string public_assignment(const grading::Assignment& assignment,
                              const std::vector<Problem>& open) {
  YamlWriter yaml;
  yaml.text("format", "gauntlet-assignment/1");
  yaml.text_if_any("title", assignment.title);
  if (assignment.declares_encodings) yaml.texts("encodings", assignment.encodings);
  yaml.text("hints", name_of(assignment.hints));
  std::size_t index = 0;
  yaml.list("problems", assignment.problems, [&](const grading::AssignedProblem& assigned) {
    yaml.text("problem", "problems/" + open[index++].name);
    yaml.number("weight", assigned.weight);
    if (!assigned.patterns.empty()) yaml.texts("files", assigned.patterns);
  });
  return yaml.take();
}

std::vector<Problem> public_problems(compile::Resources& resources,
                                     const std::vector<Suite>& suites) {
  std::vector<Problem> open;
  Diagnostics faults;
  for (const Suite& final : suites) {
    open.push_back(build_public_part(resources, final.problem));
    if (!open.back().groups.empty()) continue;
    faults.add({.file = final.problem.file,
                .cause = "has no case that students may see",
                .remedy = "Give a group 'reveal: cases', or give the assignment a seed."});
  }
  faults.throw_if_any();
  return open;
}

std::vector<Diagnostic> check_files_to_bundle(const Problem& problem) {
  try {
    return check_shipped_files(problem);
  } catch (const InputError& error) {
    std::vector<Diagnostic> faults = error.diagnostics();
    faults.back().remedy += " Or bundle for Gradescope, where students read none of it.";
    throw InputError(faults);
  }
}

bool is_generated_folder(const fs::path& folder) {
  const Signature notice{.start = std::string(trim(kGeneratedNotice))};
  return fs::is_directory(folder) &&
         (fs::is_empty(folder) ||
          with_signatures("", {notice}).recognises(folder / "assignment.yaml"));
}

// The statements go into the hidden folder, so that none is taken for a student's file of the
// problem's name.
void write_statements(const std::vector<Suite>& suites, const fs::path& folder) {
  std::string index = "# Problems\n\n";
  for (const Suite& suite : suites) {
    const Problem& problem = suite.problem;
    index += fmt::format("- `{}`", problem.name);
    for (const auto& [language, file] : problem.statements) {
      const std::string name =
          fmt::format("{}/statement.{}{}", problem.name, language, file.extension().string());
      write_file(folder / name, read_file(file));
      index += fmt::format(" [{}](<{}>)", language, name);
    }
    index += '\n';
  }
  write_file(folder / "README.md", index);
}

std::vector<Diagnostic> check_packed_size(const fs::path& folder, std::size_t largest_mib,
                                          const fs::path& scratch) {
  const TempDir trial(scratch);
  write_tarball(trial.path() / "bundle", zip_entries_of(folder));
  if (fs::file_size(trial.path() / "bundle") <= largest_mib * kMebibyte) return {};
  return {
      {.file = folder,
       .cause = fmt::format("packs to more than the {} MiB that the service fetches", largest_mib),
       .remedy = "Make the largest groups 'reveal: score', and use a release build."}};
}

}  // namespace

void write_public_judge(const grading::Assignment& assignment, const std::vector<Problem>& open,
                        std::string_view notice, const fs::path& folder,
                        std::vector<Diagnostic>& warnings) {
  write_file_atomically(folder / "assignment.yaml",
                        std::string(notice) + public_assignment(assignment, open));
  write_relocatable(folder / "gauntlet.tar.gz", Contents::judge_only);
  fs::remove_all(folder / "problems");
  for (const Problem& problem : open) {
    for (const std::string& loss :
         formats::write_problem(problem, folder / "problems" / problem.name)) {
      warnings.push_back({.file = problem.file,
                          .cause = loss,
                          .remedy = "The verdicts that students see may differ from yours."});
    }
  }
}

BundleSummary write_public_bundle(compile::Resources& resources,
                                  const grading::Assignment& assignment,
                                  const std::vector<Suite>& suites, const std::string& service,
                                  const PublicBundle& bundle, const fs::path& folder) {
  const fs::path generated = folder / bundle.generated_folder;
  check_output(generated, {"bundle", is_generated_folder});
  const std::vector<Problem> open = public_problems(resources, suites);
  BundleSummary summary;
  for (const Suite& suite : suites) {
    std::ranges::move(check_files_to_bundle(suite.problem), std::back_inserter(summary.warnings));
  }

  write_public_judge(assignment, open, kGeneratedNotice, generated, summary.warnings);
  std::ranges::move(write_package_script(resources, open, generated),
                    std::back_inserter(summary.warnings));
  for (std::size_t i = 0; i < open.size(); ++i) {
    summary.text +=
        fmt::format("{}: {} of {} public\n", printable_line(open[i].name), count_cases(open[i]),
                    plural(count_cases(suites[i].problem), "case"));
  }

  write_template(service, folder);
  if (bundle.largest_mib) {
    std::ranges::move(check_packed_size(folder, *bundle.largest_mib, resources.store.scratch()),
                      std::back_inserter(summary.warnings));
  }
  if (bundle.is_student_repository) {
    write_statements(suites, generated / "problems");
    const std::string title = assignment.title.empty() ? "Assignment" : assignment.title;
    write_template("student", folder, {{"TITLE", printable_line(title)}});
  }
  return summary;
}

}  // namespace gauntlet::course_ci

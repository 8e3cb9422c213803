#include <unistd.h>

#include <algorithm>
#include <memory>

#include "cli/case_outputs.hpp"
#include "cli/class_output.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/shared_options.hpp"
#include "cli/slurm_options.hpp"
#include "grading/class_tables.hpp"
#include "grading/grade_class.hpp"
#include "grading/marks_file.hpp"
#include "grading/merge.hpp"
#include "grading/shards.hpp"
#include "render/terminal.hpp"

namespace gauntlet::cli {
namespace {

struct GradeArguments {
  std::vector<std::string> downloads;
  std::string out;
  std::string assignment;
  std::vector<std::string> problems;
  std::string roster;
  std::string shard = "1/1";
  bool dry_run = false;
  bool no_explain = false;
  bool challenge = false;
  SlurmOptions slurm;
  SharedOptions shared;
};

grading::Assignment assignment_from(const GradeArguments& arguments) {
  if (arguments.assignment.empty() == arguments.problems.empty()) {
    throw InputError("grade", "needs either --assignment or --problem",
                     "Pass --assignment FILE, or --problem PROBLEM once for each problem.");
  }
  grading::Assignment assignment = arguments.problems.empty()
                                       ? grading::load_assignment(arguments.assignment)
                                       : grading::assignment_of(arguments.problems);
  if (!arguments.roster.empty()) assignment.roster = arguments.roster;
  if (arguments.shared.seed) assignment.seed = arguments.shared.seed;
  assignment.hints = from_name<Hints>(arguments.shared.hints).value_or(assignment.hints);
  return arguments.shared.with_encodings(std::move(assignment));
}

void check_output_folder(const GradeArguments& arguments) {
  if (arguments.out.empty() && !arguments.dry_run) {
    throw InputError("grade", "needs --out",
                     "Pass --out DIR, or --dry-run to see the matching alone.");
  }
  const auto real = [](const std::string& path) {
    return fs::weakly_canonical(fs::absolute(path));
  };
  for (const std::string& download : arguments.downloads) {
    if (!arguments.out.empty() && is_within(real(download), real(arguments.out) / "students")) {
      throw InputError(arguments.out, "would get its students/ folder where the submissions are",
                       "Name another folder with --out.");
    }
    std::error_code absent;
    if (fs::equivalent(download, arguments.out, absent)) {
      throw InputError(arguments.out, "is the folder of submissions itself",
                       "Name another folder with --out.");
    }
  }
}

// The files and folders of the class. They are hidden from the programs, because students must see
// neither each other's work and results nor the seed.
std::vector<fs::path> class_paths(const GradeArguments& arguments,
                                  const grading::Assignment& assignment) {
  std::vector<fs::path> hidden(arguments.downloads.begin(), arguments.downloads.end());
  hidden.insert(hidden.end(), {arguments.out, assignment.file, assignment.roster, assignment.times,
                               assignment.marks_file});
  hidden.insert(hidden.end(), assignment.earlier.begin(), assignment.earlier.end());
  std::erase_if(hidden, [](const fs::path& path) { return !fs::exists(path); });
  return hidden;
}

void check_students_outputs(const fs::path& root, const std::vector<Problem>& problems,
                            const grading::ClassList& list) {
  for (const Problem& problem : problems) {
    std::vector<fs::path> folders;
    folders.reserve(list.members.size());
    for (const auto& member : list.members) {
      folders.push_back(root / member.student.folder / problem.name);
    }
    check_kept_outputs(problem, root, folders);
  }
}

// Suites without cases are enough for matching, which builds the samples if it needs them.
std::vector<Suite> without_cases(const std::vector<Problem>& problems,
                                 const grading::Assignment& assignment) {
  std::vector<Suite> suites;
  suites.reserve(problems.size());
  for (const Problem& problem : problems) {
    suites.push_back({.problem = problem, .seed = assignment.seed});
  }
  return suites;
}

ExitCode grade_on_slurm(const GradeArguments& arguments, const grading::Assignment& assignment,
                        const grading::ClassList& list) {
  if (grading::parse_shard(arguments.shard).count > 1) {
    throw InputError("--shard", "cannot go with --slurm, which makes the shards itself",
                     "Use --slurm-tasks N instead.");
  }
  const auto holds_output = [&](const std::string& download) {
    return is_within(fs::weakly_canonical(fs::absolute(arguments.out)), fs::canonical(download));
  };
  if (std::ranges::any_of(arguments.downloads, holds_output)) {
    throw InputError(arguments.out,
                     "lies among the submissions, where one shard would find another's files",
                     "With --slurm, name a folder outside them with --out.");
  }
  grading::ClassFolder out = open_class_folder(arguments.out, class_paths(arguments, assignment));
  out.prepare(list.course);
  const std::vector<fs::path> shards =
      arguments.slurm.run(list.members.size(), arguments.shared.seed, out.path() / "slurm");
  return announce_class(grading::merge_shards(shards, out), out, arguments.shared);
}

ExitCode run_grade(const GradeArguments& arguments) {
  const SharedOptions& shared = arguments.shared;
  const Shard shard = grading::parse_shard(arguments.shard);
  const grading::Assignment assignment = assignment_from(arguments);
  check_output_folder(arguments);
  const explain::ExplainOptions explaining = shared.explain_options();
  Store store;
  const std::vector<Problem> problems = load_assigned(assignment, shared, store);
  const std::vector<fs::path> downloads(arguments.downloads.begin(), arguments.downloads.end());
  grading::ClassList list = grading::list_class(
      assignment, problems, {downloads, arguments.out, store.scratch(), Store::default_folder()});
  check_students_outputs(shared.keep_output, problems, list);
  if (leaves_out_cases(problems)) grading::mark_partial(list.course);
  if (!arguments.dry_run && grading::start_marks_file(assignment, list.members)) {
    print_warning({.file = assignment.marks_file,
                   .cause = "was written, with an empty row for each student",
                   .remedy = "Fill it in, and run the same command again."});
  }
  if (arguments.slurm.is_wanted() && !arguments.dry_run) {
    return grade_on_slurm(arguments, assignment, list);
  }
  grading::keep_shard(list, shard);

  std::optional<grading::ClassFolder> out;
  if (!arguments.dry_run) {
    out.emplace(open_class_folder(arguments.out, class_paths(arguments, assignment)))
        .prepare(list.course);
  }
  const grading::DownloadWatch watch(list, downloads, {shared.keep_output});
  const auto resources = shared.open_resources(store, problems, class_paths(arguments, assignment));
  const std::vector<Suite> suites = out ? build_assigned(*resources, assignment, problems, shared)
                                        : without_cases(problems, assignment);
  judge::JudgeOptions judging = shared.judge_options();
  judging.progress = ignore_progress;
  judging.transcripts = true;
  grading::AssignmentJudge assignment_judge(*resources, assignment, suites, judging, explaining);
  const grading::GradingRun run{
      *resources,         assignment, suites, list, assignment_judge, !arguments.no_explain,
      arguments.challenge};
  if (out) {
    return announce_class(grading::grade_class(run, watch, *out, show_progress), *out, shared,
                          arguments.challenge);
  }
  print(grading::describe_matching(run, render::wants_colour(STDOUT_FILENO)));
  return kAllWell;
}

}  // namespace

CommandLine grade_command() {
  const auto arguments = std::make_shared<GradeArguments>();
  CommandLine command{
      .name = "grade",
      .summary = "Grade a class: a gradebook, an overview and feedback for each student",
      .examples =
          {"gauntlet grade submissions/ --problem rooks --out graded",
           "gauntlet grade submissions.zip --assignment assignment.yaml --dry-run",
           "gauntlet grade submissions.zip --assignment assignment.yaml --roster "
           "canvas.csv --out graded",
           "gauntlet grade first.zip later.zip emailed/ --assignment assignment.yaml --out graded"},
      .options =
          {{"DOWNLOAD", "",
            "The LMS's download as it came, or a folder; also later downloads and emailed work",
            &arguments->downloads, true},
           {"--out", "DIR", "Where the results go; grading into it again resumes or regrades",
            &arguments->out},
           {"--assignment", "FILE", "The problems, weights, deadline and exceptions",
            &arguments->assignment},
           {"--problem", "PROBLEM", "Instead of --assignment; once for each problem",
            &arguments->problems},
           {"--roster", "FILE", "A CSV of the class, a Canvas gradebook or a Moodle worksheet",
            &arguments->roster},
           {"--dry-run", "", "Show which file would be graded for whom, and stop",
            &arguments->dry_run},
           {"--no-explain", "", "Look for no counterexamples, diagnoses or fixes",
            &arguments->no_explain},
           {"--challenge", "", "Stress-test programs with full marks; changes no grade",
            &arguments->challenge},
           {"--shard", "I/N", "Grade only part I of N, for 'gauntlet merge'", &arguments->shard}},
      .run = [arguments] { return run_grade(*arguments); }};
  arguments->shared.declare(command);
  arguments->slurm.declare(command);
  return command;
}

}  // namespace gauntlet::cli

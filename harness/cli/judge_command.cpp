#include <unistd.h>

#include <memory>

#include "cli/case_outputs.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/shared_options.hpp"
#include "explain/explain.hpp"
#include "judge/impossible_cases.hpp"
#include "model/scoring.hpp"
#include "render/terminal.hpp"
#include "render/yaml_report.hpp"
#include "support/text.hpp"

namespace gauntlet::cli {
namespace {

struct JudgeArguments {
  std::string problem;
  std::vector<std::string> submissions;
  SharedOptions shared;
  bool explain = false;
};

void check_submissions_exist(const std::vector<std::string>& submissions) {
  Diagnostics missing;
  for (const std::string& path : submissions) {
    if (::access(path.c_str(), F_OK) == 0) continue;
    missing.add({.file = path,
                 .cause = "there is no such submission",
                 .remedy = "Name a source file, an executable, a script or a folder."});
  }
  missing.throw_if_any();
}

// Several submissions may share a name, so each one's outputs go under its number too.
fs::path output_folder(const JudgeArguments& arguments, std::size_t index) {
  fs::path folder = arguments.shared.keep_output;
  if (folder.empty() || arguments.submissions.size() == 1) return folder;
  return folder / (std::to_string(index + 1) + "-" +
                   fs::weakly_canonical(arguments.submissions[index]).filename().string());
}

// Without its framework, a problem's tests cannot even be listed. The report then has a JE for each
// submission, as it does for a missing compiler.
Suite build_or_report(compile::Resources& resources, const Problem& problem,
                      const JudgeArguments& arguments) {
  const SharedOptions& shared = arguments.shared;
  try {
    return judge::build_suite(resources, problem, shared.seed, show_progress);
  } catch (const compile::MissingToolchain& error) {
    Report report{.environment = environment_of(resources)};
    for (const std::string& submission : arguments.submissions) {
      report.results.push_back(
          {.submission = submission, .problem = problem.name, .message = error.what()});
      score_unjudged(problem, Verdict::JE, report.results.back());
    }
    if (!shared.report.empty()) shared.publish(render::to_yaml(report), "");
    throw;
  }
}

void explain_as_class(explain::Explainer& explainer, Workers& workers,
                      std::vector<Result>& results) {
  for (const Result& result : results) {
    if (result.verdict == Verdict::AC) {
      explainer.meet(source::read_sources(result.submission), result);
    }
  }
  workers.for_each(results.size(), "explaining failures", show_progress, [&](std::size_t i) {
    if (!explain::can_explain(results[i])) return;
    explainer.explain(source::read_sources(results[i].submission), results[i]);
  });
}

ExitCode run_judge(const JudgeArguments& arguments) {
  const auto& [problem_name, submissions, shared, explain] = arguments;
  Store store;
  std::vector<Problem> problems;
  problems.push_back(shared.load(problem_name, store));
  check_submissions_exist(submissions);
  std::vector<fs::path> kept(submissions.size());
  for (std::size_t i = 0; i < kept.size(); ++i) kept[i] = output_folder(arguments, i);
  check_kept_outputs(problems[0], shared.keep_output, kept);
  const auto resources =
      shared.open_resources(store, problems, {submissions.begin(), submissions.end()});
  const Suite suite = build_or_report(*resources, problems[0], arguments);
  judge::refuse_impossible_cases(suite.problem);

  Report report{.environment = environment_of(*resources)};
  report.results.resize(submissions.size());
  std::optional<explain::Explainer> explainer;
  if (explain) explainer.emplace(*resources, suite, shared.explain_options());
  std::atomic<std::size_t> done = 0;
  resources->workers.for_each(submissions.size(), [&](std::size_t i) {
    const std::size_t total = arguments.submissions.size();
    judge::JudgeOptions options = arguments.shared.judge_options();
    options.keep_output = kept[i];
    if (total > 1) {
      options.progress = [&](auto... /*of one*/) {
        show_progress("judging submissions", done, total);
      };
    }
    report.results[i] =
        judge::judge(*resources, suite, fs::path(arguments.submissions[i]), options);
    report.results[i].hints = from_name<Hints>(arguments.shared.hints).value_or(Hints::line);
    ++done;
  });
  if (explainer) explain_as_class(*explainer, resources->workers, report.results);
  shared.publish(shared.report.empty() ? "" : render::to_yaml(report),
                 render::to_terminal(report, render::wants_colour(STDOUT_FILENO)));
  return exit_code_of(report);
}

}  // namespace

CommandLine judge_command() {
  const auto arguments = std::make_shared<JudgeArguments>();
  CommandLine command{
      .name = "judge",
      .summary = "Judge programs on a problem's cases",
      .examples = {"gauntlet judge rooks rooks.cpp", "gauntlet judge rooks rooks.cpp --explain",
                   "gauntlet judge two-queens lab/*.py --report report.yaml",
                   "gauntlet judge ./tests ./a.out --time-limit 2 --compare tokens"},
      .options = {{"PROBLEM", "", "A bundled problem's name, or a folder or package",
                   &arguments->problem, true},
                  {"SUBMISSION", "", "A source file, executable, script, folder or archive",
                   &arguments->submissions, true},
                  {"--explain", "",
                   "For a failure, look for a small failing input, the mistake and a fix",
                   &arguments->explain}},
      .run = [arguments] { return run_judge(*arguments); }};
  arguments->shared.declare(command);
  return command;
}

}  // namespace gauntlet::cli

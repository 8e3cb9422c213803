#include "cli/shared_options.hpp"

#include <algorithm>

#include "cli/console.hpp"
#include "formats/indentation.hpp"
#include "formats/load.hpp"
#include "judge/examples.hpp"
#include "judge/impossible_cases.hpp"
#include "model/problem.hpp"
#include "render/output_kinds.hpp"
#include "support/encoding/decode.hpp"
#include "support/installation.hpp"

namespace gauntlet::cli {
namespace {

std::vector<std::string> checked_encodings(std::vector<std::string> names) {
  if (const auto fault = find_unknown_encoding(names)) {
    throw InputError("--encoding", fault->cause, fault->remedy);
  }
  return names;
}

}  // namespace

void SharedOptions::declare(CommandLine& command, const std::vector<std::string>& names) {
  const std::vector<Option> all = {
      {"--report", "FILE", "Write the YAML report here; - is standard output", &report},
      {"--jobs", "N", "Run this many programs at once (default: one per core)", &jobs},
      {"--time-limit", "SECONDS", "CPU time per case, before the language's factor", &time_limit},
      {"--memory-limit", "MIB", "Memory, before the language's allowance", &memory_limit},
      {"--output-limit", "MIB", "Output per case", &output_limit},
      {"--compare", "MODE", "How to compare output", &compare, false, names_of(CompareMode{})},
      {"--isolation", "TIER", "Use only this tier", &isolation, false, names_of(exec::Tier{})},
      {"--rerun", "", "Ignore stored builds and results", &rerun},
      {"--no-shortcuts", "", "Use no precompiled header, waiting compiler or shared runtime",
       &no_shortcuts},
      {"--all-cases", "", "Go on with a group after its first failure", &all_cases},
      {"--group", "NAME", "Only this group; may be repeated", &groups},
      {"--case", "NAME", "Only this case, as NAME or GROUP/NAME; may be repeated", &cases},
      {"--keep-output", "DIR", "Keep what programs print, as GROUP/CASE.out", &keep_output},
      {"--seed", "S", "Use a fresh set of random cases; any text will do", &seed},
      {"--encoding", "NAME", "The encoding of sources that are not UTF-8; may be repeated",
       &encodings},
      {"--plain", "", "Read a folder as plain cases, despite files that are not understood",
       &as_plain},
      {"--explain-seconds", "N", "CPU time for explaining one program (default 10)",
       &explain_seconds},
      {"--no-fixes", "", "Explain without looking for the line to change", &no_fixes},
      {"--hints", "HINTS", "What a student's view tells of a fix (default line)", &hints, false,
       names_of(Hints{})},
  };
  for (const Option& option : all) {
    if (names.empty() || has(names, option.name)) command.options.push_back(option);
  }
  command.check = [this] {
    if (!report.empty() && report != "-") report_file.emplace(report, render::report_output());
  };
}

Problem SharedOptions::load(const std::string& name, const Store& store,
                            bool assigned_as_plain) const {
  Problem problem = formats::load_problem(name, store.scratch(), as_plain || assigned_as_plain);
  for (const Diagnostic& warning : problem.warnings) print_warning(warning);
  apply_rules(problem);
  if (const auto warning = formats::find_ignored_indentation(problem)) print_warning(*warning);
  return judge::select_cases(std::move(problem), groups, cases);
}

void SharedOptions::apply_rules(Problem& problem) const {
  problem.encodings = checked_encodings(encodings);
  override_limits(problem, time_limit, memory_limit);
  if (output_limit) {
    change_cases(problem, [&](Case& test) { test.limits.output_mib = *output_limit; });
  }
  if (const auto mode = from_name<CompareMode>(compare)) {
    if (problem.checker()) {
      throw InputError("--compare", problem.name + " is judged by a checker, not by comparison",
                       "Leave the option out.");
    }
    override_compare_mode(problem, *mode);
  }
}

grading::Assignment SharedOptions::with_encodings(grading::Assignment assignment) const {
  if (!encodings.empty()) {
    assignment.encodings = checked_encodings(encodings);
    assignment.declares_encodings = true;
  }
  return assignment;
}

std::unique_ptr<compile::Resources> SharedOptions::open_resources(
    Store& store, const std::vector<Problem>& problems, std::vector<fs::path> hidden) const {
  for (const Problem& problem : problems) {
    for (const fs::path& path : private_paths(problem)) hidden.push_back(path);
  }
  if (!keep_output.empty()) {
    // Only what exists can be hidden.
    make_private_folder(keep_output);
    hidden.emplace_back(keep_output);
  }
  if (rerun) store.renew_builds();
  const bool is_plain = no_shortcuts || environment_variable("GAUNTLET_NO_SHORTCUTS") == "1";
  constexpr std::int64_t kMostJobs = 1024;
  return std::make_unique<compile::Resources>(
      store,
      exec::SandboxOptions{
          .tier = from_name<exec::Tier>(isolation),
          .hidden = std::move(hidden),
          .jobs = static_cast<unsigned>(std::min(jobs.value_or(available_cores()), kMostJobs))},
      is_plain ? compile::Shortcuts::off : compile::Shortcuts::on);
}

judge::JudgeOptions SharedOptions::judge_options() const {
  return {rerun, all_cases || !cases.empty(), keep_output, show_progress};
}

explain::ExplainOptions SharedOptions::explain_options() const {
  explain::ExplainOptions options{
      .fixes = !no_fixes && environment_variable("GAUNTLET_NO_FIXES") != "1", .rerun = rerun};
  if (explain_seconds) {
    options.seconds = *explain_seconds;
  } else if (const auto text = environment_variable("GAUNTLET_EXPLAIN_SECONDS")) {
    options.seconds = parse_number(*text).value_or(0);
    if (options.seconds <= 0) {
      throw InputError("GAUNTLET_EXPLAIN_SECONDS", "'" + *text + "' is not a number above 0",
                       "Write digits with no unit.");
    }
  }
  return options;
}

void SharedOptions::publish(const std::string& yaml, const std::string& summary) const {
  if (report == "-") return print(yaml);
  // The summary goes first, so that it is not lost if the report cannot be written.
  print(summary);
  if (report_file) report_file->write(yaml);
}

Environment environment_of(const compile::Resources& resources) {
  return {version(), name_of(resources.sandbox.tier())};
}

ExitCode exit_code_of(const Report& report) {
  ExitCode code = kAllWell;
  for (const Result& result : report.results) {
    if (result.verdict == Verdict::JE) return kJudgeFailed;
    if (result.verdict != Verdict::AC) code = kFoundFailure;
  }
  return code;
}

std::vector<Problem> load_assigned(const grading::Assignment& assignment,
                                   const SharedOptions& shared, const Store& store) {
  std::vector<Problem> problems;
  Diagnostics faults;
  for (const grading::AssignedProblem& assigned : assignment.problems) {
    faults.attempt(
        [&] { problems.push_back(shared.load(assigned.location, store, assigned.as_plain)); });
  }
  faults.throw_if_any();
  grading::apply_assignment(assignment, problems);
  return problems;
}

std::vector<Suite> build_assigned(compile::Resources& resources,
                                  const grading::Assignment& assignment,
                                  const std::vector<Problem>& problems,
                                  const SharedOptions& shared) {
  std::vector<Suite> suites;
  suites.reserve(problems.size());
  for (const Problem& problem : problems) {
    suites.push_back(judge::build_suite(
        resources, problem, shared.seed ? shared.seed : assignment.seed, show_progress));
    judge::refuse_impossible_cases(suites.back().problem);
    // Now, so that shards whose machines derive different limits are not merged.
    judge::derive_time_limit(resources, suites.back());
  }
  return suites;
}

bool leaves_out_cases(const std::vector<Problem>& problems) {
  return std::ranges::any_of(problems, [&](const Problem& problem) {
    return count_cases(problem) < count_cases(judge::unselected(problem));
  });
}

}  // namespace gauntlet::cli

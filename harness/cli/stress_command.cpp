#include <fmt/format.h>
#include <unistd.h>

#include <chrono>
#include <utility>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/shared_options.hpp"
#include "explain/diagnose.hpp"
#include "explain/guessed_inputs.hpp"
#include "explain/loose_programs.hpp"
#include "explain/replay_text.hpp"
#include "explain/search.hpp"
#include "formats/native/add_case.hpp"
#include "judge/cases/lock.hpp"
#include "judge/doubts.hpp"
#include "judge/variation.hpp"
#include "model/items.hpp"
#include "render/terminal.hpp"
#include "render/yaml_report.hpp"
#include "support/printable.hpp"

namespace gauntlet::cli {
namespace {

struct StressArguments {
  std::string problem;
  std::string submission;
  explain::LoosePrograms programs;
  std::optional<std::int64_t> runs;
  std::optional<double> seconds;
  std::optional<std::string> replay;
  std::string save;
  bool explain = false;
  SharedOptions shared;
};

Problem problem_to_stress(StressArguments& arguments, const Store& store) {
  const explain::LoosePrograms& programs = arguments.programs;
  Problem problem{.name = "stress"};
  if (!arguments.submission.empty()) {
    problem = arguments.shared.load(arguments.problem, store);
  } else if (programs.generator.empty() || programs.reference.empty()) {
    throw InputError("gauntlet stress", "it needs a problem and a submission",
                     "Name both, or name a submission with --generator and --reference.");
  } else {
    std::swap(arguments.problem, arguments.submission);
    arguments.shared.apply_rules(problem);
  }
  return problem;
}

explain::SearchOptions search_options(const StressArguments& arguments) {
  explain::SearchOptions options{.runs = 10000,
                                 .seed = arguments.shared.seed.value_or(""),
                                 .guess_validity = true,
                                 .progress = show_progress};
  // Either limit, given alone, is the only one.
  if (arguments.runs || arguments.seconds) {
    options.runs = arguments.runs.value_or(INT32_MAX);
    options.seconds = std::min<double>(arguments.seconds.value_or(INT32_MAX), INT32_MAX);
  }
  if (arguments.seconds && !arguments.runs) {
    options.progress = [start = std::chrono::steady_clock::now(), total = options.seconds](
                           std::string_view /*activity*/, std::size_t tried, std::size_t /*of*/) {
      const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
      show_progress(plural(tried, "input") + " tried; seconds",
                    static_cast<std::size_t>(std::min(spent.count(), total)),
                    static_cast<std::size_t>(total));
    };
  }
  return options;
}

std::string replay_command(const StressArguments& arguments, const explain::SearchOutcome& outcome,
                           const std::string& input) {
  constexpr std::size_t kLongestReplay = 2000;
  std::vector<std::string> words = {"gauntlet", "stress", arguments.problem, arguments.submission};
  std::erase(words, "");
  const auto add = [&](const char* option, const std::string& value) {
    if (!value.empty()) words.insert(words.end(), {option, value});
  };
  const auto add_limit = [&](const char* option, std::optional<double> limit) {
    if (limit) add(option, format_number(*limit, 6));
  };
  add("--generator", arguments.programs.generator);
  add("--reference", arguments.programs.reference);
  add("--validator", arguments.programs.validator);
  add("--compare", arguments.shared.compare);
  add("--isolation", arguments.shared.isolation);
  for (const std::string& encoding : arguments.shared.encodings) add("--encoding", encoding);
  if (arguments.shared.as_plain) words.emplace_back("--plain");
  add_limit("--time-limit", arguments.shared.time_limit);
  add_limit("--memory-limit", arguments.shared.memory_limit);
  add_limit("--output-limit", arguments.shared.output_limit);
  if (!input.empty() && input.size() <= kLongestReplay) {
    add("--replay", explain::escape_input(input));
  } else {
    add("--seed", arguments.shared.seed.value_or(""));
    add("--runs", std::to_string(outcome.runs + outcome.left_out));
  }
  return shell_words(words);
}

void note_finding(const explain::FailingInput& finding, Result& result) {
  if (result.counterexample->input != finding.counterexample.input) {
    result.notes.emplace_back("only the start of the input is shown; --save keeps all of it");
  }
  if (finding.origin.empty()) return;
  result.notes.push_back("first found with: " + finding.origin);
  if (finding.guessed) {
    result.notes.emplace_back(
        "with no validator, the input was shrunk by its shape alone; check that it is valid");
  }
  if (!finding.minimal && !finding.flaky) {
    result.notes.emplace_back("shrinking ran out of time, so a smaller input may exist");
  }
}

void note_guess(const explain::SearchOutcome& outcome, Result& result) {
  result.notes.emplace_back(outcome.finding ? explain::kGuessedInputNote
                                            : explain::kGuessedInputsNote);
  if (outcome.left_out == 0) return;
  result.notes.push_back(fmt::format("{} more {} left out as invalid, or as too like a hidden case",
                                     outcome.left_out, outcome.left_out == 1 ? "was" : "were"));
}

// Otherwise a program that passes would seem to pass all of the problem.
void note_untried_groups(const Problem& problem, Result& result) {
  std::vector<std::string> names;
  for (const Group& group : problem.groups) {
    if (!group.has_data_cases()) names.push_back(group.name);
  }
  if (names.empty() || result.verdict != Verdict::AC) return;
  result.notes.push_back("unit tests, leak checks and rules were not tried: " + join(names, ", "));
}

const Group& group_to_save_in(const Problem& problem, const std::string& name) {
  std::vector<std::string> names;
  for (const Group& group : problem.groups) {
    if (group.name == name && group.has_data_cases()) return group;
    if (group.name == name) {
      throw InputError("--save", fmt::format("group '{}' has no inputs of its own", name),
                       "Choose a group that lists its cases.");
    }
    names.push_back(group.name);
  }
  throw InputError("--save", fmt::format("the problem has no group '{}'", name),
                   names.empty() ? "Name a problem's folder to save into." : suggest(name, names));
}

std::string save_case(explain::Trials& trials, const Group& group, const std::string& input) {
  if (const auto fault = trials.find_fault(input, group.bounds)) {
    throw InputError("--save",
                     fmt::format("the input does not fit group '{}': {}", group.name, trim(*fault)),
                     "Choose a group with wider bounds.");
  }
  const Problem& problem = trials.problem();
  std::string text = fmt::format("Saved as {}\n",
                                 formats::add_case(problem, group.name, "stress", input).string());
  if (fs::exists(judge::lock_file(problem))) {
    text += fmt::format("Update the lock with: {}\n",
                        shell_words({"gauntlet", "generate", problem.folder.string(), "--lock"}));
  }
  return text;
}

std::unique_ptr<explain::Trials> trials_for(const StressArguments& arguments,
                                            compile::Resources& resources, const Problem& problem) {
  if (arguments.replay) {
    return std::make_unique<explain::Trials>(resources, explain::with_a_reference(problem));
  }
  auto [trials, obstacle, wider] = explain::make_searchable(
      resources, problem, [&] { return judge::build_suite(resources, problem).problem; });
  if (obstacle.empty()) return std::move(trials);
  throw InputError(problem.file, "this problem has no generator, and " + obstacle,
                   explain::kGeneratorRemedy);
}

// Where no cases have chosen among several builds, the first with no failing input replaces
// `build`.
explain::SearchOutcome search_with(const StressArguments& arguments, explain::Trials& trials,
                                   compile::Build& build) {
  if (!build.program) return {};
  if (arguments.replay) {
    return explain::replay(trials, *build.program, explain::unescape_input(*arguments.replay));
  }
  explain::SearchOutcome first = explain::search(trials, *build.program, search_options(arguments));
  if (!first.finding) return first;
  for (const auto& make : std::exchange(build.other_builds, {})) {
    compile::Build other = make();
    if (!other.program) continue;
    auto outcome = explain::search(trials, *other.program, search_options(arguments));
    if (outcome.finding) continue;
    build = std::move(other);
    return outcome;
  }
  return first;
}

ExitCode run_stress(StressArguments& arguments) {
  Store store;
  const Problem as_loaded = problem_to_stress(arguments, store);
  Problem problem = as_loaded;
  explain::use_programs(arguments.programs, problem);
  const Group* group =
      arguments.save.empty() ? nullptr : &group_to_save_in(problem, arguments.save);
  const source::Sources sources = source::read_sources(arguments.submission);
  const auto resources = arguments.shared.open_resources(store, {problem}, {arguments.submission});
  compile::Build build = resources->builder.build(sources, compile::submission_options(problem));
  if (!build.other_builds.empty() && count_cases(as_loaded) > 0) {
    build = judge::counted_build(*resources, judge::build_suite(*resources, as_loaded), build);
  }
  if (!arguments.programs.generator.empty() && !arguments.replay &&
      !explain::adapt_to_generator(*resources, problem)) {
    print_warning({.file = arguments.programs.generator,
                   .cause = "the generator prints the same input for every seed",
                   .remedy = "Seed its random numbers from its last argument."});
  }

  const auto searched = trials_for(arguments, *resources, problem);
  explain::Trials& trials = *searched;
  const explain::SearchOutcome outcome = search_with(arguments, trials, build);
  Result result{.submission = arguments.submission,
                .problem = problem.name,
                .language = build.language,
                .verdict = build.program ? Verdict::AC : Verdict::CE,
                .grade = awarded_grade(0, 0),
                .message = build.message,
                .compiler_output = build.compiler_output,
                .notes = build.notes,
                .source_hash = build.source_hash,
                .seed = arguments.shared.seed};
  result.runs = outcome.runs;

  std::string replay;
  if (const auto& finding = outcome.finding) {
    result.verdict = finding->counterexample.verdict;
    result.counterexample = explain::bounded(finding->counterexample);
    result.notes.insert(result.notes.end(), build.hints.begin(), build.hints.end());
    note_finding(*finding, result);
    if (finding->flaky) judge::flag_variation(result);
    if (arguments.explain || finding->flaky) {
      result.diagnosis = explain::Diagnoser(trials).diagnose(
          {sources, build.language, *build.program}, finding, {});
    }
    const std::string command = replay_command(arguments, outcome, finding->counterexample.input);
    replay = fmt::format("\nReplay it with:\n  {}\n", printable_line(command));
  }
  if (trials.uses_guess()) note_guess(outcome, result);
  note_untried_groups(problem, result);
  judge::add_doubts(build, problem, result);
  const Report report{environment_of(*resources), {std::move(result)}};
  arguments.shared.publish(
      render::to_yaml(report),
      render::to_terminal(report, render::wants_colour(STDOUT_FILENO)) + replay);
  if (outcome.finding && group != nullptr) {
    const std::string saved = save_case(trials, *group, outcome.finding->counterexample.input);
    if (arguments.shared.report != "-") print(printable(saved));
  }
  return exit_code_of(report);
}

}  // namespace

CommandLine stress_command() {
  auto arguments = std::make_shared<StressArguments>();
  explain::LoosePrograms& programs = arguments->programs;
  CommandLine command{
      .name = "stress",
      .summary = "Search for a failing input and shrink it",
      .examples = {"gauntlet stress rooks lab/rooks.cpp",
                   "gauntlet stress my-problem almost.cpp --seconds 60 --save small",
                   "gauntlet stress --generator gen.py --reference brute.cpp fast.cpp"},
      .options = {{"PROBLEM", "", "A bundled problem's name or a problem's folder",
                   &arguments->problem, true},
                  {"SUBMISSION", "", "The program to test", &arguments->submission},
                  {"--runs", "N", "Try at most this many inputs (10000 without --seconds)",
                   &arguments->runs},
                  {"--seconds", "S", "Search for at most this long (10 without --runs)",
                   &arguments->seconds},
                  {"--explain", "", "Also name the mistake, where that is clear",
                   &arguments->explain},
                  {"--replay", "INPUT", "Try only this input, written with \\n for line ends",
                   &arguments->replay},
                  {"--save", "GROUP", "Add the failing input to this group of the problem",
                   &arguments->save},
                  {"--generator", "PROGRAM",
                   "Makes the inputs; with --reference, PROBLEM may be left out",
                   &programs.generator},
                  {"--reference", "PROGRAM", "Gives the right answers", &programs.reference},
                  {"--validator", "PROGRAM", "Exits with 42 for a valid input and 43 for others",
                   &programs.validator}},
      .run = [arguments] { return run_stress(*arguments); }};
  arguments->shared.declare(
      command, {"--seed", "--report", "--jobs", "--time-limit", "--memory-limit", "--output-limit",
                "--compare", "--isolation", "--rerun", "--no-shortcuts", "--encoding", "--plain"});
  return command;
}

}  // namespace gauntlet::cli

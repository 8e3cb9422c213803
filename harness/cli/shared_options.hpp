// The options that several commands take, and the steps that follow from them.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/command_line.hpp"
#include "explain/explain.hpp"
#include "grading/assignment.hpp"
#include "judge/judge.hpp"
#include "model/result.hpp"
#include "support/output.hpp"

namespace gauntlet::cli {

struct SharedOptions {
  std::string report;
  std::optional<Output> report_file;  // It is set before the command runs, if `report` is a path.
  std::optional<std::int64_t> jobs;
  std::optional<double> time_limit;
  std::optional<double> memory_limit;
  std::optional<double> output_limit;
  std::string compare;
  std::string isolation;
  bool rerun = false;
  bool no_shortcuts = false;
  bool all_cases = false;
  std::vector<std::string> groups;
  std::vector<std::string> cases;
  std::string keep_output;
  std::optional<std::string> seed;
  std::vector<std::string> encodings;
  bool as_plain = false;
  std::optional<double> explain_seconds;
  bool no_fixes = false;
  std::string hints;

  // Appends the named options ("--jobs") to `command`, or all of them if none is named.
  void declare(CommandLine& command, const std::vector<std::string>& names = {});

  // Loads a problem, shows its warnings, and applies the limits, comparison and selection.
  Problem load(const std::string& name, const Store& store, bool assigned_as_plain = false) const;
  // Applies only the limits, the comparison and the encodings.
  void apply_rules(Problem& problem) const;
  // Lets --encoding replace the assignment's `encodings`, also for the names of files.
  grading::Assignment with_encodings(grading::Assignment assignment) const;
  // `hidden` is what programs must not see besides the problems: submissions and output folders.
  std::unique_ptr<compile::Resources> open_resources(Store& store,
                                                     const std::vector<Problem>& problems,
                                                     std::vector<fs::path> hidden = {}) const;
  judge::JudgeOptions judge_options() const;
  explain::ExplainOptions explain_options() const;

  // Writes `yaml` where --report says, and `summary` to standard output unless the report is there.
  void publish(const std::string& yaml, const std::string& summary) const;
};

Environment environment_of(const compile::Resources& resources);
// Returns 3 if any result is JE, else 1 if any is not AC, else 0.
ExitCode exit_code_of(const Report& report);

// Loads the problems in the assignment's order, and applies its names and languages to them.
std::vector<Problem> load_assigned(const grading::Assignment& assignment,
                                   const SharedOptions& shared, const Store& store);
// Builds the cases with the seed of --seed, or else with the assignment's.
std::vector<Suite> build_assigned(compile::Resources& resources,
                                  const grading::Assignment& assignment,
                                  const std::vector<Problem>& problems,
                                  const SharedOptions& shared);

// Whether --group or --case left out any case of these problems.
bool leaves_out_cases(const std::vector<Problem>& problems);

}  // namespace gauntlet::cli

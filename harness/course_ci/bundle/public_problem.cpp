#include "course_ci/bundle/public_problem.hpp"

#include <algorithm>
#include <set>

#include "formats/load.hpp"
#include "model/overrides.hpp"
#include "source/sources.hpp"
#include "support/yaml/writer.hpp"

namespace gauntlet::course_ci {
namespace {

std::set<std::string> secret_inputs(const Suite& final) {
  std::set<std::string> hashes;
  for (std::size_t i = 0; i < final.cases.size(); ++i) {
    if (final.problem.groups[i].reveal == Reveal::cases) continue;
    for (const TestCase& test : final.cases[i]) hashes.insert(test.input_hash);
  }
  return hashes;
}

CaseOptions options_or_default(const CaseSpec& spec) {
  return spec.options ? *spec.options : CaseOptions{};
}

// Other judges' formats have settings for single cases, which gauntlet.yaml has not. Those that all
// cases share become the problem's. False if any others would change a verdict or a score.
bool fit_to_problem_file(Problem& problem) {
  const CaseOptions common = options_or_default(problem.groups.front().cases.front());
  const auto fits = [&](const CaseOptions& own) {
    return own.time_seconds == common.time_seconds && own.memory_mib == common.memory_mib &&
           own.comparison == common.comparison &&
           own.checker_arguments == common.checker_arguments && own.arguments.empty() &&
           own.files.empty() && (!problem.checker || own.full_score == 0);
  };
  for (const Group& group : problem.groups) {
    if (group.on_failure != OnFailure::go_on && group.scoring != Scoring::pass_fail) return false;
    for (const CaseSpec& spec : group.cases) {
      if (!fits(options_or_default(spec))) return false;
    }
  }
  problem.limits = limits_with(problem.limits, common);
  problem.comparison = common.comparison.value_or(problem.comparison);
  for (const std::string& argument : common.checker_arguments) {
    if (problem.checker) problem.checker->arguments.push_back(argument);
  }
  return problem.included.empty() && problem.file_stem.empty();
}

// Nested groups and cases have slashes in their names.
std::string flat_name(std::string_view name) { return replace_all(name, "/", "-"); }

void write_limits(YamlWriter& yaml, const Limits& limits) {
  yaml.number("time", limits.time_seconds);
  yaml.number("memory", limits.memory_mib);
  yaml.number("output", limits.output_mib);
  yaml.integer("processes", limits.processes);
  yaml.number("compile_time", limits.compile_seconds);
  yaml.number("compile_memory", limits.compile_memory_mib);
}

void write_comparison(YamlWriter& yaml, const Comparison& comparison) {
  yaml.text("mode", name_of(comparison.mode));
  if (comparison.ignore_case) yaml.flag("ignore_case", true);
  if (comparison.exact_space) yaml.flag("exact_space", true);
  if (comparison.absolute_tolerance) {
    yaml.number("absolute_tolerance", comparison.absolute_tolerance);
  }
  if (comparison.relative_tolerance) {
    yaml.number("relative_tolerance", comparison.relative_tolerance);
  }
  if (comparison.exact_integers) yaml.flag("exact_integers", true);
}

// The checker goes to students with all that it includes, or that lies in its folder.
void refuse_revealing_checker(const Problem& problem) {
  if (!problem.checker) return;
  std::vector<fs::path> secrets = {problem.reference, problem.brute_force};
  for (const auto& [name, generator] : problem.generators) secrets.push_back(generator);
  for (const SampleSolution& solution : problem.solutions) secrets.push_back(solution.program);
  std::set<std::string> shipped;
  for (auto& [name, bytes] : source::read_trusted_sources(problem.checker->program).files) {
    shipped.insert(std::move(bytes));
  }
  for (const fs::path& secret : secrets) {
    if (!fs::is_regular_file(secret) || !shipped.contains(read_file(secret))) continue;
    throw InputError(secret, "is part of the checker, which students could read in this bundle",
                     "Have the checker use the answer file instead, or bundle for Gradescope.");
  }
}

// A package's validator may score its samples in vain, where a gauntlet.yaml would count that.
bool has_scoring_validator(const Problem& problem) {
  if (!problem.package || !problem.checker) return false;
  const source::Sources sources = source::read_trusted_sources(problem.checker->program);
  return sources.mentions("score.txt") || sources.mentions("score_multiplier.txt");
}

void write_checker(YamlWriter& yaml, const Checker& checker, const fs::path& folder) {
  const source::Sources sources = source::read_trusted_sources(checker.program);
  for (const auto& [name, bytes] : sources.files) {
    write_file(folder / "checker" / name, bytes);
    if (bytes.starts_with("#!")) fs::permissions(folder / "checker" / name, fs::perms{0755});
  }
  yaml.text("program", "checker/" + sources.main);
  yaml.text("convention", name_of(checker.convention));
  if (!checker.arguments.empty()) yaml.texts("arguments", checker.arguments);
  if (checker.interactive) yaml.flag("interactive", true);
  if (checker.passes > 1) yaml.integer("passes", checker.passes);
}

void write_static_group(YamlWriter& yaml, const Group& group) {
  yaml.text("name", flat_name(group.name));
  yaml.number("points", group.points);
  yaml.text("scoring", name_of(group.scoring));
  yaml.text("reveal", name_of(group.reveal));
  std::vector<std::string> required = group.require_pass;
  for (std::string& name : required) name = flat_name(name);
  if (!required.empty()) yaml.texts("require_pass", required);
  const auto write_spec = [&](const CaseSpec& spec) {
    const std::string stem = "cases/" + group.name + "/" + spec.name;
    yaml.text("name", flat_name(spec.name));
    yaml.text("input", stem + ".in");
    yaml.text("answer", stem + ".ans");
    if (spec.weight != 1) yaml.number("weight", spec.weight);
  };
  yaml.list("cases", group.cases, write_spec, YamlWriter::Style::one_line);
}

}  // namespace

Suite public_cases(const Suite& unseeded, const Suite& final) {
  refuse_revealing_checker(final.problem);
  if (has_scoring_validator(final.problem)) {
    throw InputError(final.problem.checker->program,
                     "gives scores, which a public copy cannot hold",
                     "Bundle it for Gradescope, or describe its public cases in a gauntlet.yaml.");
  }
  const std::set<std::string> secret = secret_inputs(final);
  Suite open{.problem = unseeded.problem};
  open.problem.groups.clear();
  std::vector<std::string> kept_groups;
  for (std::size_t i = 0; i < unseeded.cases.size(); ++i) {
    const Group& whole = unseeded.problem.groups[i];
    Group group = whole;
    group.cases.clear();
    std::vector<TestCase> cases;
    for (std::size_t j = 0; j < whole.cases.size(); ++j) {
      const TestCase& test = unseeded.cases[i][j];
      const bool harmless = whole.reveal == Reveal::verdicts && !secret.contains(test.input_hash);
      if (whole.reveal != Reveal::cases && !harmless) continue;
      group.cases.push_back(whole.cases[j]);
      cases.push_back(test);
    }
    if (cases.empty()) continue;
    std::erase_if(group.require_pass, [&](const auto& name) { return !has(kept_groups, name); });
    kept_groups.push_back(group.name);
    open.problem.groups.push_back(std::move(group));
    open.cases.push_back(std::move(cases));
  }
  if (!open.cases.empty() && !fit_to_problem_file(open.problem)) {
    throw InputError(
        open.problem.file,
        "has settings for single cases, included files or named input and output files, which a "
        "public copy cannot hold",
        "Bundle it for Gradescope, or describe its public cases in a gauntlet.yaml.");
  }
  return open;
}

std::vector<Diagnostic> shared_with_checker(const Problem& problem) {
  if (!problem.checker || problem.reference.empty()) return {};
  const source::Sources reference = source::read_trusted_sources(problem.reference);
  std::vector<Diagnostic> warnings;
  for (const auto& shipped : source::read_trusted_sources(problem.checker->program).files) {
    const auto is_same = [&](const auto& file) { return file.second == shipped.second; };
    if (std::ranges::none_of(reference.files, is_same)) continue;
    warnings.push_back(
        {.file = problem.checker->program,
         .cause = "shares " + shipped.first +
                  " with the reference, and students can read it in this bundle",
         .remedy = "If it gives the solution away, have the checker use the answer file."});
  }
  return warnings;
}

void write_static_problem(const Suite& suite, const fs::path& folder) {
  constexpr auto kInline = YamlWriter::Style::one_line;
  const Problem& problem = suite.problem;
  judge::write_cases(suite, folder / "cases");
  YamlWriter yaml;
  yaml.text("format", "gauntlet-problem/1");
  yaml.text("name", problem.name);
  yaml.text_if_any("title", problem.title);
  yaml.text_if_any("credit", problem.credit);
  yaml.map("limits", [&] { write_limits(yaml, problem.limits); }, kInline);
  if (problem.checker) {
    yaml.map("checker", [&] { write_checker(yaml, *problem.checker, folder); }, kInline);
  } else {
    yaml.map("compare", [&] { write_comparison(yaml, problem.comparison); }, kInline);
  }
  if (!problem.languages.empty()) yaml.texts("languages", problem.languages);
  if (problem.strict) yaml.flag("strict", true);
  yaml.list("groups", problem.groups, [&](const Group& group) { write_static_group(yaml, group); });
  write_file(folder / "gauntlet.yaml", yaml.take());
  // Whatever the loader would refuse is better found now than in every student's repository.
  formats::load_problem(folder, folder);
}

}  // namespace gauntlet::course_ci

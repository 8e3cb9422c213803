#include "explain/explain.hpp"

#include <utility>

#include "explain/deadline.hpp"
#include "explain/endless_loops.hpp"
#include "judge/cases/suite.hpp"
#include "judge/judge.hpp"
#include "judge/stored_results.hpp"
#include "judge/variation.hpp"
#include "support/hash.hpp"
#include "support/packing.hpp"
#include "support/printable.hpp"

namespace gauntlet::explain {
namespace {

// What an explanation depends on besides the rules of judging. It reads sources, and runs nothing.
std::string explanation_basis(const Suite& suite, compile::TeacherFiles& files) {
  const Problem problem = judge::unselected(suite.problem);
  Key key;
  key.add(packed_layout<Explanation>()).add(suite.hash);
  for (const SampleSolution& solution : problem.solutions) {
    key.add(solution.mistake).add(pack(solution.verdicts));
  }
  for (const fs::path& path : programs_of(problem)) key.add(files.program_hash(path));
  key.add(problem.input).add_number(description::kGeneratorVersion).add_number(guess::kVersion);
  for (const Recipe& recipe : stress_recipes(problem)) key.add(recipe.text());
  for (const Group& group : problem.groups) key.add(name_of(group.reveal));
  if (suite.problem.all_groups && fs::is_regular_file(problem.file)) {
    key.add(read_file(problem.file));
  }
  return key.hex();
}

SearchOptions brief_search(const Problem& built) {
  SearchOptions options{.runs = 500, .seconds = 4, .shrink_seconds = 6};
  constexpr std::size_t kLongestRespelled = 16384;
  const auto described = description::description_of(built);
  // Even an input that is a hidden case by mere chance is not shown.
  for (const Group& group : built.groups) {
    if (group.reveal == Reveal::cases || !group.has_data_cases()) continue;
    for (const Case& test : group.cases) {
      options.avoid.insert(test.built.input_hash);
      // A description may allow other white space in a case than it writes itself.
      if (!described || (test.origin.generate && built.is_described(*test.origin.generate))) {
        continue;
      }
      const std::string input = test.run.input.read(kLongestRespelled);
      options.avoid.insert(sha256(described->respell(input, group.bounds)));
    }
  }
  return options;
}

using JudgedCases = std::vector<std::pair<const Case*, const CaseResult*>>;

// The cases that the result shows to have failed, among those whose verdicts students see.
JudgedCases visibly_failed(const Suite& suite, const Result& result) {
  JudgedCases failed;
  for (std::size_t group = 0; group < std::min(suite.problem.groups.size(), result.groups.size());
       ++group) {
    const Group& judged = suite.problem.groups[group];
    if (judged.reveal > Reveal::verdicts || !judged.has_data_cases()) continue;
    const std::vector<CaseResult>& cases = result.groups[group].cases;
    for (std::size_t i = 0; i < std::min(cases.size(), suite.problem.groups[group].cases.size());
         ++i) {
      // Where more than the answer counts, the output does not show why the case failed.
      const bool is_wrong =
          cases[i].verdict == Verdict::WA && wants_only_an_answer(judged.cases[i]);
      if (is_wrong || cases[i].verdict == Verdict::RTE) {
        failed.emplace_back(&judged.cases[i], &cases[i]);
      }
    }
  }
  return failed;
}

// Unit tests, leak checks and rules have messages of their own, and no input to search for.
bool fails_on_an_input(const Problem& problem, const Result& result) {
  using enum Verdict;
  static const std::vector explicable = {WA, TLE, MLE, OLE, RTE};
  if (!has(explicable, result.verdict)) return false;
  for (std::size_t i = 0; i < std::min(problem.groups.size(), result.groups.size()); ++i) {
    if (problem.groups[i].has_data_cases() && has(explicable, result.groups[i].verdict)) {
      return true;
    }
  }
  return false;
}

}  // namespace

Explainer::Explainer(compile::Resources& resources, const Suite& suite)
    : resources_(resources), suite_(suite) {}

// A hidden case stays hidden even if it was not chosen for this run.
const Problem& Explainer::whole_problem() {
  if (!suite_.problem.all_groups) return suite_.problem;
  std::call_once(whole_built_, [&] {
    whole_ = judge::build_suite(resources_, judge::unselected(suite_.problem), suite_.seed);
  });
  return whole_.problem;
}

const Searchable& Explainer::searchable() {
  std::call_once(searchable_made_, [&] {
    searchable_ = make_searchable(resources_, judge::unselected(suite_.problem),
                                  [&] { return whole_problem(); });
    diagnoser_ = std::make_unique<Diagnoser>(*searchable_.trials);
  });
  return searchable_;
}

// Without a counterexample, the failed cases are evidence for a diagnosis, which quotes no data.
Explanation Explainer::diagnose_failed_cases(const Suspect& suspect, const Result& result) {
  constexpr std::size_t kMostCases = 8;
  JudgedCases failed = visibly_failed(suite_, result);
  failed.resize(std::min(failed.size(), kMostCases));
  const Deadline deadline(4);
  std::vector<Trial> evidence;
  for (const auto& [test, judged] : failed) {
    const std::string input = test->run.input.read(16 * kMebibyte);
    const std::optional<TextRule>& rule = test->want.output_rule;
    const std::string answer = rule ? rule->equals.value_or("") : test->want.output.read(kMebibyte);
    if (input.size() == 16 * kMebibyte || answer.size() == kMebibyte) continue;
    evidence.push_back(searchable_.trials->rerun(
        suspect.program, {.input = input, .expected = answer, .rules = test}));
    if (judge::show_variation(*judged, evidence.back().result)) return {kVariationDiagnosis};
    if (deadline.passed()) break;
  }
  return {diagnoser_->diagnose(suspect, std::nullopt, std::move(evidence))};
}

Explanation Explainer::investigate(const Suspect& suspect, const Result& result) {
  Trials& trials = *searchable().trials;
  if (!why_not_searchable(trials.problem())) {
    const auto find = result.verdict == Verdict::TLE ? search_for_endless_loop : search;
    const auto finding = find(trials, suspect.program, brief_search(whole_problem())).finding;
    // A program that varies gets a flag, and a guessed input that may be invalid must not cause
    // one.
    if (finding && !(finding->flaky && trials.uses_guess())) {
      return {diagnoser_->diagnose(suspect, finding, {}), bounded(finding->counterexample),
              trials.uses_guess() ? kGuessedInputNote : ""};
    }
  }
  Explanation explanation = diagnose_failed_cases(suspect, result);
  // Students see notes, and the obstacle's own text may tell of hidden cases.
  if (!searchable_.obstacle.empty()) {
    explanation.note =
        "no counterexample: the problem has no generator, and its cases show no structure";
  }
  return explanation;
}

void Explainer::explain(const source::Sources& sources, Result& result, bool rerun) {
  if (!fails_on_an_input(suite_.problem, result)) return;
  try {
    const Problem& problem = suite_.problem;
    const auto build = judge::counted_build(
        resources_, suite_,
        resources_.builder.build(sources, compile::submission_options(problem)));
    // The file may have been edited since it was judged.
    if (!build.program || build.source_hash != result.source_hash) return;
    const judge::Context context = judge::context_for(resources_, problem.defaults.check);
    Key key;
    key.add(basis_.obtain(
        "", [&] { return explanation_basis(suite_, resources_.builder.teacher_files()); }));
    key.add(build.source_hash);
    key.add(judge::rules_key(context, problem, *build.program));
    auto record = rerun ? std::nullopt : resources_.store.read(key.hex());
    if (!record) {
      record = pack(investigate({sources, build.language, *build.program}, result));
      resources_.store.write(key.hex(), *record);
    }
    auto explanation = unpack<Explanation>(*record);
    if (explanation.diagnosis == kVariationDiagnosis) judge::flag_variation(result);
    if (judge::has_variation_flag(result)) explanation.diagnosis = kVariationDiagnosis;
    result.diagnosis = std::move(explanation.diagnosis);
    result.counterexample = std::move(explanation.counterexample);
    if (!explanation.note.empty()) result.notes.push_back(std::move(explanation.note));
  } catch (const InputError&) {
    // Students see notes, and the fault's own text may quote the problem's sources or data.
    result.notes.emplace_back(
        "not explained: one of the problem's own programs failed; `gauntlet stress` says which");
  } catch (const std::exception& error) {
    const std::string what = error.what();
    result.notes.push_back("not explained: " + excerpt(what.substr(0, what.find('\n')), 200));
  }
}

}  // namespace gauntlet::explain

#include "explain/explain.hpp"

#include <utility>

#include "explain/deadline.hpp"
#include "explain/endless_loops.hpp"
#include "explain/fix_materials.hpp"
#include "judge/cases/hashes.hpp"
#include "judge/cases/suite.hpp"
#include "judge/stored_results.hpp"
#include "judge/variation.hpp"
#include "support/cpu_time.hpp"
#include "support/hash.hpp"
#include "support/installation.hpp"
#include "support/packing.hpp"
#include "support/printable.hpp"

namespace gauntlet::explain {
namespace {

// The shares of the budget. The fix gets all that these leave.
constexpr double kShareOfSearch = 0.2;
constexpr double kShareOfSearchAndShrinking = 0.3;
constexpr double kShareOfDiagnosis = 0.1;

std::set<std::string> hashes_of_hidden_inputs(const Problem& built) {
  std::set<std::string> hashes;
  constexpr std::size_t kLongestRespelled = 16384;
  const auto described = description::description_of(built);
  // Even an input that is a hidden case by mere chance is not shown.
  for (const Group& group : built.groups) {
    if (group.reveal == Reveal::cases || !group.has_data_cases()) continue;
    for (const Case& test : group.cases) {
      hashes.insert(test.built.input_hash);
      // A description may allow other white space in a case than it writes itself.
      if (!described || (test.origin.generate && built.is_described(*test.origin.generate))) {
        continue;
      }
      const std::string input = test.run.input.read(kLongestRespelled);
      hashes.insert(sha256(described->respell(input, group.bounds)));
    }
  }
  return hashes;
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

double time_limit_of(const compile::Program& program, const Problem& problem) {
  return compile::command_for(program, problem.defaults.limits).limits.cpu_seconds;
}

// Students see notes, so this tells nothing of the cases. An obstacle's own text may.
std::string why_no_counterexample(const Searchable& searchable, const SearchOutcome& outcome,
                                  bool has_class) {
  const Trials& trials = *searchable.trials;
  if (why_only_cases_apply(trials.problem())) return "only the problem's own cases can be judged";
  if (!searchable.obstacle.empty()) {
    return "the problem has no generator, and its cases show no structure";
  }
  if (!trials.has_answers()) {
    if (!has_class) return "the problem has no reference";
    return "the problem has no reference, and fewer than three different programs have full marks";
  }
  if (why_not_searchable(trials)) return "the problem has no generator";
  if (outcome.finding) return "the program does not always do the same on one input";
  if (trials.uses_class() && (outcome.is_disputed || outcome.left_out > outcome.runs)) {
    return "the programs with full marks do not agree on enough of the inputs that were tried";
  }
  if (outcome.ran_out_of_time) return "the time for the search ran out";
  return outcome.runs == 0 ? "no valid input could be made"
                           : "the program passes all the new inputs that were tried";
}

void tell(const Explanation& explanation, Result& result) {
  if (tells_of_variation(explanation.diagnosis)) judge::flag_variation(result);
  const bool varies = judge::has_variation_flag(result);
  result.diagnosis = varies ? with_variation(explanation.diagnosis) : explanation.diagnosis;
  result.counterexample = explanation.counterexample;
  result.fix = explanation.fix;
  result.suspect = explanation.suspect;
  if (!explanation.note.empty()) result.notes.push_back(explanation.note);
}

}  // namespace

bool can_explain(const Result& result) {
  using enum Verdict;
  return has(std::vector{WA, TLE, MLE, OLE, RTE, CE}, result.verdict);
}

Explainer::Explainer(compile::Resources& resources, const Suite& suite, ExplainOptions options)
    : resources_(resources), suite_(suite), options_(options) {}

void Explainer::meet(const source::Sources& sources, const Result& result) {
  // Passing some of the cases does not make a program right.
  if (!suite_.problem.all_groups) right_.offer(sources, result);
}

bool Explainer::needs_class() const { return lacks_answers(suite_.problem); }

// A hidden case stays hidden even if it was not chosen for this run.
const Problem& Explainer::whole_problem() {
  if (!suite_.problem.all_groups) return suite_.problem;
  std::call_once(whole_built_, [&] {
    whole_ = judge::build_suite(resources_, judge::unselected(suite_.problem), suite_.seed);
  });
  return whole_.problem;
}

const std::set<std::string>& Explainer::hidden_inputs() {
  std::call_once(hidden_read_, [&] {
    const SharedWork shared;
    hidden_ = hashes_of_hidden_inputs(whole_problem());
  });
  return hidden_;
}

// Null unless the class can answer.
ClassAnswers* Explainer::class_answers() {
  std::call_once(class_met_, [&] {
    if (right_.all().size() < kFewestVotes || !needs_reference(suite_.problem)) return;
    class_answers_ = std::make_unique<ClassAnswers>(resources_, suite_, right_);
    if (!class_answers_->can_answer()) class_answers_.reset();
  });
  return class_answers_.get();
}

const Searchable& Explainer::searchable() {
  std::call_once(searchable_made_, [&] {
    const SharedWork shared;
    searchable_ = make_searchable(
        resources_, judge::unselected(suite_.problem), [&] { return whole_problem(); },
        needs_class() ? class_answers() : nullptr);
    diagnoser_ = std::make_unique<Diagnoser>(*searchable_.trials);
  });
  return searchable_;
}

SearchOutcome Explainer::search_briefly(const compile::Program& program, Verdict verdict) {
  if (why_not_searchable(*searchable().trials)) return {};
  const double seconds = kShareOfSearchAndShrinking * options_.seconds;
  SearchOptions options{.runs = 500,
                        .seconds = kShareOfSearch * options_.seconds,
                        .shrink_seconds = seconds,
                        .clock = Clock::processor,
                        .avoid = hidden_inputs()};
  const bool is_slow = verdict == Verdict::TLE;
  const Budget budget(seconds + (is_slow ? time_limit_of(program, suite_.problem) : 0));
  const auto find = is_slow ? search_for_endless_loop : search;
  SearchOutcome outcome = find(*searchable_.trials, program, options);
  if (outcome.finding || !searchable_.wider) return outcome;
  options.runs = kWiderRuns;
  options.agreement = Agreement::nearly_all;
  outcome.finding = find(*searchable_.wider, program, options).finding;
  return outcome;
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
    const std::string answer = answer_of(*test, kMebibyte);
    if (input.size() == 16 * kMebibyte || answer.size() == kMebibyte) continue;
    evidence.push_back(searchable_.trials->rerun(
        suspect.program, {.input = input, .expected = answer, .rules = test}));
    if (judge::show_variation(*judged, evidence.back().result)) {
      return {diagnoser_->diagnose_variation(suspect, {evidence.back()})};
    }
    if (deadline.passed()) break;
  }
  return {diagnoser_->diagnose(suspect, std::nullopt, std::move(evidence))};
}

Explanation Explainer::investigate(const Suspect& suspect, const Result& result) {
  const double start = cpu_seconds_used();
  const SearchOutcome outcome = search_briefly(suspect.program, result.verdict);
  const double left = kShareOfSearchAndShrinking * options_.seconds - (cpu_seconds_used() - start);
  const Budget budget(kShareOfDiagnosis * options_.seconds + std::max(left, 0.0));
  const bool uses_guess = searchable_.trials->uses_guess();
  const std::optional<FailingInput>& finding = outcome.finding;
  // A program that varies gets a flag, and a guessed input that may be invalid must not cause one.
  if (finding && !(finding->flaky && uses_guess)) {
    return {.diagnosis = diagnoser_->diagnose(suspect, finding, {}),
            .counterexample = bounded(finding->counterexample),
            .note = uses_guess ? kGuessedInputNote : "",
            .supporters = finding->supporters};
  }
  Explanation explanation = diagnose_failed_cases(suspect, result);
  explanation.note =
      "no counterexample: " + why_no_counterexample(searchable_, outcome, !right_.all().empty());
  return explanation;
}

repair::Finding Explainer::look_for_fix(const source::Sources& sources, Result result,
                                        const Explanation& so_far, double seconds) {
  if (seconds <= 0) return {.ran_out_of_time = true};
  tell(so_far, result);
  // No program could pass one that was cut short.
  if (result.counterexample && !is_whole(*result.counterexample)) result.counterexample.reset();
  std::call_once(materials_made_, [&] {
    const SharedWork shared;
    const Trials& trials = *searchable().trials;
    const bool may_be_invalid = trials.uses_guess() || trials.uses_class();
    fresh_ = fresh_inputs(searchable_, may_be_invalid ? class_answers() : nullptr, hidden_inputs());
    donors_ = donors_of(right_, suite_.problem, resources_.builder.toolchains().languages());
  });
  return repair::find_fix(resources_, {.suite = suite_,
                                       .sources = sources,
                                       .result = result,
                                       .fresh = fresh_,
                                       .donors = donors_,
                                       .cpu_seconds = seconds});
}

Explanation Explainer::work_out(const source::Sources& sources, const compile::Build& build,
                                Result& result) {
  const double start = cpu_seconds_used();
  Explanation explanation;
  double grace = 0;
  if (build.program && fails_on_an_input(suite_.problem, result)) {
    explanation = investigate({sources, build.language, *build.program}, result);
    grace = 2 * time_limit_of(*build.program, suite_.problem);
  }
  repair::Finding found;
  if (options_.fixes) {
    // A run is never cut short, so the steps before may have taken more than their share.
    const double spent = cpu_seconds_used() - start;
    const double share = (kShareOfSearchAndShrinking + kShareOfDiagnosis) * options_.seconds;
    const double left = options_.seconds - std::max(std::min(spent, share), spent - grace);
    try {
      found = look_for_fix(sources, result, explanation, left);
    } catch (const std::exception&) {
      // Nothing is stored, but the student keeps what was found.
      tell(explanation, result);
      throw;
    }
  }
  explanation.fix = found.fix;
  explanation.suspect = found.suspect;
  if (!explanation.counterexample) {
    const bool has_line = found.fix || found.suspect;
    if (has_line || (!explanation.diagnosis.empty() && searchable().obstacle.empty())) {
      explanation.note.clear();
    }
    if (found.ran_out_of_time && !has_line && explanation.diagnosis.empty()) {
      explanation.note += explanation.note.empty() ? "" : "; ";
      explanation.note += "the search for a line to change was cut short, and found none";
    }
  }
  // More right programs have more lines to lend.
  if (needs_class() || (options_.fixes && !found.fix)) explanation.made_with = right_.ids();
  return explanation;
}

std::string Explainer::fingerprint() {
  return basis_.obtain("fingerprint", [&] { return judge::fingerprint_of(suite_); });
}

Key Explainer::key_for_problem() {
  return Key().add(basis_.obtain(
      "", [&] { return explanation_basis(suite_, resources_.builder.teacher_files()); }));
}

Key Explainer::key_for(const compile::Build& build) {
  const Problem& problem = suite_.problem;
  Key key = key_for_problem();
  key.add(build.source_hash);
  if (!build.program) return key.add(version()).add(build.message).add(build.compiler_output);
  const judge::Context context = judge::context_for(resources_, problem.defaults.check);
  return key.add(judge::rules_key(context, problem, *build.program));
}

Explanation Explainer::recall_or(const Key& key, const std::function<Explanation()>& make) {
  if (const auto record = options_.rerun ? std::nullopt : resources_.store.read(key.hex())) {
    if (auto stored = for_present_class(unpack<Explanation>(*record), right_.ids())) return *stored;
  }
  Explanation made = make();
  resources_.store.write(key.hex(), pack(made));
  return made;
}

void Explainer::explain(const source::Sources& sources, Result& result) {
  // Gauntlet does not know how a project is built, or what its input is.
  if (!can_explain(result) || suite_.problem.is_project()) return;
  if (!options_.fixes && !fails_on_an_input(suite_.problem, result)) return;
  try {
    const compile::Build build = judged_build(resources_, suite_, sources);
    // The file may have been edited since it was judged.
    if (build.source_hash != result.source_hash) return;
    Key key = key_for(build);
    key.add_number(options_.seconds);
    if (options_.fixes) {
      // A fix names a file, and has a score.
      for (const auto& file : sources.files) key.add(file.first);
      key.add(fingerprint());
    }
    tell(recall_or(key, [&] { return work_out(sources, build, result); }), result);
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

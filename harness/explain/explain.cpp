#include "explain/explain.hpp"

#include <fmt/format.h>

#include <mutex>

#include "explain/deadline.hpp"
#include "explain/diagnose.hpp"
#include "judge/stored_results.hpp"
#include "source/kit.hpp"
#include "support/hash.hpp"
#include "support/packing.hpp"
#include "support/printable.hpp"

namespace gauntlet::explain {
namespace {

struct Explanation {
  std::string diagnosis;
  std::optional<Counterexample> counterexample;
};

template <class Visitor>
void fields(Visitor& visit, Explanation& explanation) {
  visit("diagnosis", explanation.diagnosis);
  visit("counterexample", explanation.counterexample);
}

// What an explanation depends on besides the rules of judging. It reads sources, and runs nothing.
std::string explanation_basis(const Suite& suite) {
  const Problem problem = judge::unselected(suite.problem);
  Key key;
  key.add(packed_layout<Explanation>()).add(suite.hash);
  std::vector<fs::path> programs = {problem.reference, problem.shrinker, problem.picture};
  programs.insert(programs.end(), problem.validators.begin(), problem.validators.end());
  for (const auto& generator : problem.generators) programs.push_back(generator.second);
  for (const SampleSolution& solution : explained_solutions(problem)) {
    programs.push_back(solution.program);
    key.add(solution.mistake);
  }
  for (const fs::path& path : programs)
    key.add(path.empty() ? "" : source::trusted_program_hash(path));
  for (const Recipe& recipe : stress_recipes(problem)) key.add(recipe.text());
  for (const Group& group : problem.groups) key.add(name_of(group.reveal));
  if (suite.problem.all_groups && fs::is_regular_file(problem.file)) {
    key.add(read_file(problem.file));
  }
  return key.hex();
}

SearchOptions brief_search(const Suite& suite) {
  SearchOptions options{.runs = 500, .seconds = 4, .shrink_seconds = 6};
  // Even an input that is a hidden case by mere chance is not shown.
  for (const Group& group : suite.problem.groups) {
    if (group.reveal == Reveal::cases) continue;
    for (const Case& test : group.cases) options.avoid.insert(test.built.input_hash);
  }
  return options;
}

// The cases that the result shows to have failed, among those whose verdicts students see.
std::vector<const Case*> visibly_failed(const Suite& suite, const Result& result) {
  std::vector<const Case*> failed;
  for (std::size_t group = 0; group < std::min(suite.problem.groups.size(), result.groups.size());
       ++group) {
    if (suite.problem.groups[group].reveal > Reveal::verdicts) continue;
    const std::vector<CaseResult>& cases = result.groups[group].cases;
    for (std::size_t i = 0; i < std::min(cases.size(), suite.problem.groups[group].cases.size());
         ++i) {
      if (cases[i].verdict == Verdict::WA || cases[i].verdict == Verdict::RTE) {
        failed.push_back(&suite.problem.groups[group].cases[i]);
      }
    }
  }
  return failed;
}

}  // namespace

struct Explainer::State {
  State(compile::Resources& machinery, const Suite& cases)
      : resources(machinery),
        suite(cases),
        whole(cases.problem.all_groups ? std::optional(judge::unselected(cases.problem))
                                       : std::nullopt),
        searcher(machinery, whole ? *whole : cases.problem),
        diagnoser(searcher.trials()) {}

  // The cases that were not chosen for this run are as hidden as ever.
  const SearchOptions& search_options() {
    std::call_once(options_made, [&] {
      options = whole ? brief_search(judge::build_suite(resources, *whole, suite.seed))
                      : brief_search(suite);
    });
    return options;
  }

  // Without a counterexample, the failed cases are evidence for a diagnosis, which quotes no data.
  void add_failed_cases(const compile::Program& program, const Result& result,
                        std::vector<Trial>& evidence) {
    constexpr std::size_t kMostCases = 8;
    std::vector<const Case*> failed = visibly_failed(suite, result);
    failed.resize(std::min(failed.size(), kMostCases));
    const Deadline deadline(4);
    for (const Case* test : failed) {
      const std::string input = test->run.input.read(16 * kMebibyte);
      const std::string answer = test->want.output.read(kMebibyte);
      if (input.size() == 16 * kMebibyte || answer.size() == kMebibyte) continue;
      evidence.push_back(
          searcher.trials().rerun(program, {.input = input, .expected = answer, .rules = test}));
      if (deadline.passed()) break;
    }
  }

  Explanation investigate(const Suspect& suspect, const Result& result) {
    std::optional<FailingInput> finding;
    if (!why_not_searchable(searcher.trials().problem())) {
      finding = searcher.search(suspect.program, search_options()).finding;
    }
    std::vector<Trial> failed_cases;
    if (!finding) add_failed_cases(suspect.program, result, failed_cases);
    Explanation explanation{diagnoser.diagnose(suspect, finding, std::move(failed_cases))};
    if (finding) explanation.counterexample = bounded(std::move(finding->counterexample));
    return explanation;
  }

  Explanation explain(const source::Sources& sources, const Result& result, bool rerun) {
    const compile::Build build =
        resources.builder.build(sources, compile::submission_options(suite.problem));
    if (!build.program) return {};
    const std::string key =
        Key()
            .add(basis.obtain("", [&] { return explanation_basis(suite); }))
            .add(judge::rules_key(judge::context_for(resources, suite.problem.defaults.check),
                                  suite.problem, *build.program))
            .add(build.source_hash)
            .hex();
    if (const auto record = rerun ? std::nullopt : resources.store.read(key)) {
      return unpack<Explanation>(*record);
    }
    Explanation explanation = investigate({sources, build.language, *build.program}, result);
    resources.store.write(key, pack(explanation));
    return explanation;
  }

  compile::Resources& resources;
  const Suite& suite;
  std::optional<Problem> whole;
  std::once_flag options_made;
  SearchOptions options;
  Searcher searcher;
  Diagnoser diagnoser;
  Memo basis;
};

Explainer::Explainer(compile::Resources& resources, const Suite& suite)
    : state_(std::make_unique<State>(resources, suite)) {}

Explainer::~Explainer() = default;

void Explainer::explain(const source::Sources& sources, Result& result, bool rerun) {
  const std::vector explicable = {Verdict::WA, Verdict::TLE, Verdict::MLE, Verdict::OLE,
                                  Verdict::RTE};
  if (!has(explicable, result.verdict)) return;
  try {
    Explanation explanation = state_->explain(sources, result, rerun);
    result.diagnosis = std::move(explanation.diagnosis);
    result.counterexample = std::move(explanation.counterexample);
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

#include "explain/diagnose.hpp"

#include "explain/crash_site.hpp"
#include "explain/deadline.hpp"
#include "explain/shrink.hpp"
#include "explain/symptoms.hpp"

namespace gauntlet::explain {
namespace {

// Whether the two parts hold the lines of the whole between them. A line with the number of data
// sets may be missing from both.
bool share_lines_of(const std::string& whole, const std::string& first, const std::string& second) {
  std::map<std::string, int> missing;
  for (const std::string& line : normal_lines(whole)) ++missing[line];
  for (const std::string& line : normal_lines(first + "\n" + second)) --missing[line];
  int count = 0;
  for (const auto& entry : missing) count += std::max(entry.second, 0);
  return count <= 1;
}

// Whether the failing input can be cut into two valid inputs that the program gets right, and whose
// answers together are its answer. The cuts are those that the shrinker offers.
bool fails_only_together(Trials& trials, const compile::Program& program, const Trial& failure,
                         const Bounds& bounds) {
  const std::vector<std::string> answer = normal_lines(failure.expected);
  const bool can_cut = !trials.problem().shrinker.empty() || trials.problem().has_validator();
  if (answer.size() < 2 || !can_cut) return false;

  std::vector<Trial> parts;
  const auto make_up_whole = [&](const Trial& first, const Trial& second) {
    return normal_lines(first.expected + "\n" + second.expected) == answer &&
           share_lines_of(failure.input, first.input, second.input);
  };
  const Deadline deadline(2);
  bool found = false;
  offer_steps(trials, failure.input, bounds, [&](const std::string& input) {
    if (deadline.passed()) return true;
    if (trials.find_fault(input, bounds)) return false;
    const auto part = trials.try_run(program, input);
    if (!part || part->failed() || trim(part->expected).empty()) return false;
    parts.push_back(*part);
    found = std::ranges::any_of(parts, [&](const Trial& other) {
      return make_up_whole(other, *part) || make_up_whole(*part, other);
    });
    return found;
  });
  return found;
}

Trial trial_of(const Counterexample& example) {
  return {.input = example.input,
          .expected = example.expected,
          .actual = example.actual,
          .result = {.verdict = example.verdict, .message = example.message}};
}

}  // namespace

void Diagnoser::probe(const compile::Program& program, std::vector<Trial>& probes) {
  constexpr std::int64_t kProbes = 96;
  constexpr std::size_t kMostBytes = 8 * kMebibyte;
  if (why_not_searchable(trials_)) return;
  std::vector<Recipe> recipes;
  recipes.reserve(kProbes);
  for (std::int64_t i = 0; i < kProbes; ++i) {
    recipes.push_back(scheduled_recipe(trials_.recipes(), "", i));
  }
  trials_.prefetch(recipes);

  const Deadline deadline(4);
  std::size_t bytes = 0;
  for (const Recipe& recipe : recipes) {
    const auto input = trials_.generate(recipe);
    if (!input && deadline.passed()) break;
    const auto is_same = [&](const Trial& earlier) { return earlier.input == input; };
    if (!input || std::ranges::any_of(probes, is_same)) continue;
    Trial trial = trials_.run(program, *input);
    if (trial.result.verdict == Verdict::TLE) break;
    bytes += trial.input.size() + trial.expected.size() + trial.actual.size();
    probes.push_back(std::move(trial));
    if (bytes > kMostBytes || deadline.passed()) break;
  }
}

std::string Diagnoser::diagnose(const Suspect& suspect, const std::optional<FailingInput>& finding,
                                std::vector<Trial> evidence) {
  if (finding && finding->flaky) return kVariationDiagnosis;
  if (finding) evidence.insert(evidence.begin(), trial_of(finding->counterexample));
  if (evidence.empty()) return "";
  const Trial failure = evidence.front();
  const Verdict verdict = failure.result.verdict;
  if (verdict == Verdict::RTE && (suspect.language == "c" || suspect.language == "cpp")) {
    std::string site = locate_crash(trials_, suspect.sources, suspect.program, failure);
    if (!site.empty()) return site;
  }
  const bool has_outputs = needs_reference(trials_.problem());
  if (!has_outputs || (verdict != Verdict::WA && verdict != Verdict::RTE)) return "";

  // What follows compares outputs.
  std::erase_if(evidence, [](const Trial& trial) {
    return trial.rules != nullptr && !wants_only_an_answer(*trial.rules);
  });
  if (evidence.empty()) return "";
  probe(suspect.program, evidence);
  if (std::string mistake = known_.recognise(evidence); !mistake.empty()) return mistake;
  if (std::string symptom = general_diagnosis(evidence); !symptom.empty()) return symptom;
  if (finding && fails_only_together(trials_, suspect.program, failure, finding->bounds)) {
    return "Each data set of this input is answered correctly alone, but not together. Check "
           "that all of them are read, and that nothing is left over from one to the next.";
  }
  return "";
}

}  // namespace gauntlet::explain

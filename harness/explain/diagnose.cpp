#include "explain/diagnose.hpp"

#include <algorithm>
#include <iterator>

#include "explain/crash_site.hpp"
#include "explain/deadline.hpp"
#include "explain/misread_input.hpp"
#include "explain/pruning.hpp"
#include "explain/shrink.hpp"
#include "explain/symptoms.hpp"
#include "explain/tracebacks.hpp"
#include "explain/unset_variables.hpp"
#include "explain/wrong_formats.hpp"

namespace gauntlet::explain {
namespace {

constexpr const char* kVaries =
    "The program behaves differently from run to run on the same input. ";
// No experiment starts after this much processor time.
constexpr double kMostDiagnosisSeconds = 1.5;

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

// A few failures for experiments to repeat, from the shortest input to a long one.
std::vector<Trial> few_failures(std::vector<Trial> evidence, std::size_t most) {
  std::erase_if(evidence, [](const Trial& trial) {
    return trial.result.verdict != Verdict::WA && trial.result.verdict != Verdict::RTE;
  });
  std::ranges::stable_sort(evidence, {}, [](const Trial& trial) { return trial.input.size(); });
  std::vector<Trial> few;
  const std::size_t count = std::min(most, evidence.size());
  for (std::size_t i = 0; i < count; ++i) few.push_back(evidence[i * evidence.size() / count]);
  return few;
}

std::string find_wrong_format(Trials& trials, const Suspect& suspect) {
  if (!source::is_c_or_cpp(family_of(trials, suspect))) return "";
  const compile::Build build = build_like(trials, suspect, suspect.sources);
  return describe_wrong_format(build.messages, own_files(build, suspect));
}

std::string find_crash_site(Trials& trials, const Suspect& suspect, const Trial& failure) {
  const source::Family family = family_of(trials, suspect);
  if (source::is_c_or_cpp(family)) return locate_crash(trials, suspect, failure);
  if (source::is_little_known(family)) return "";
  // A counterexample does not keep its standard error.
  const std::string printed = failure.result.error_output.empty()
                                  ? trials.rerun(suspect.program, failure).result.error_output
                                  : failure.result.error_output;
  const compile::Build build = build_like(trials, suspect, suspect.sources);
  return describe_traceback(printed, family, own_files(build, suspect));
}

}  // namespace

bool tells_of_variation(const std::string& diagnosis) { return diagnosis.starts_with(kVaries); }

std::string with_variation(const std::string& diagnosis) {
  if (tells_of_variation(diagnosis)) return diagnosis;
  return kVaries + (describes_a_line(diagnosis)
                        ? diagnosis
                        : "Look for a variable that is read before it is set, an index outside an "
                          "array, or the use of random numbers or the clock.");
}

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

  const Deadline deadline(0.5);
  std::vector<Trial> wanted;
  std::size_t bytes = 0;
  for (const Recipe& recipe : recipes) {
    if (bytes > kMostBytes || deadline.passed()) break;
    const auto input = trials_.generate(recipe);
    const auto is_same = [&](const Trial& earlier) { return earlier.input == input; };
    if (!input || std::ranges::any_of(probes, is_same) || std::ranges::any_of(wanted, is_same)) {
      continue;
    }
    const SharedWork shared(&seconds_for_answers_);
    const auto answer = trials_.try_solve(*input);
    if (!answer) continue;
    bytes += input->size() + 2 * answer->size();
    wanted.push_back({*input, *answer});
  }
  // Long inputs can be slow, so the time should run out among those.
  std::ranges::stable_sort(
      wanted, {}, [](const Trial& trial) { return trial.input.size() + trial.expected.size(); });
  std::ranges::move(run_quickly(trials_, program, wanted), std::back_inserter(probes));
}

std::string Diagnoser::diagnose_variation(const Suspect& suspect,
                                          const std::vector<Trial>& evidence) {
  std::string cause = find_wrong_format(trials_, suspect);
  if (cause.empty() && needs_reference(trials_.problem())) {
    cause = find_unset_variable(trials_, suspect, evidence);
  }
  return with_variation(cause);
}

// Names one of the possible mistakes, if the program is just like its solution once the pruning is
// taken out.
std::string Diagnoser::recognise_without_pruning(const Suspect& suspect,
                                                 const std::vector<std::string>& possible,
                                                 std::vector<Trial> evidence) {
  constexpr std::size_t kMostTrials = 48;
  if (possible.empty()) return "";
  std::ranges::stable_sort(evidence, {}, [](const Trial& trial) { return trial.input.size(); });
  evidence.resize(std::min(evidence.size(), kMostTrials));
  const Deadline deadline(1);
  for (const auto& [file, text] : suspect.sources.files) {
    for (const std::string& unpruned : without_pruning(text, family_of(trials_, suspect))) {
      if (deadline.passed()) return "";
      source::Sources edited = suspect.sources;
      edited.files[file] = unpruned;
      const auto program = build_like(trials_, suspect, edited).program;
      if (!program) continue;
      std::string found = known_.recognise(run_quickly(trials_, *program, evidence)).certain;
      const auto is_found = [&](const std::string& mistake) { return found.starts_with(mistake); };
      if (std::ranges::any_of(possible, is_found)) return found;
    }
  }
  return "";
}

std::string Diagnoser::explain_outputs(const Suspect& suspect,
                                       const std::optional<FailingInput>& finding,
                                       std::vector<Trial> evidence) {
  probe(suspect.program, evidence);
  for (const Trial& trial : evidence) {
    // Where a thread other than main crashes, Java still exits with 0.
    if (!trial.failed() || !contains(trial.result.error_output, "Exception in thread \"") ||
        family_of(trials_, suspect) != source::Family::java ||
        trial.result.verdict != Verdict::WA) {
      continue;
    }
    if (std::string site = find_crash_site(trials_, suspect, trial); !site.empty()) return site;
  }
  const Recognition known = known_.recognise(evidence);
  if (!known.certain.empty()) return known.certain;
  if (std::string symptom = general_diagnosis(evidence); !symptom.empty()) return symptom;
  if (std::string format = find_wrong_format(trials_, suspect); !format.empty()) return format;

  if (std::string mistake = recognise_without_pruning(suspect, known.possible, evidence);
      !mistake.empty()) {
    return mistake;
  }

  const std::vector<Trial> failures =
      few_failures(evidence, suspect.program.runtime == source::Runtime::jvm ? 3 : 8);
  if (failures.empty()) return "";
  for (const auto find : {find_misread_structure, find_misreading_line, find_unset_variable}) {
    if (std::string found = find(trials_, suspect, failures); !found.empty()) return found;
  }
  if (!known.likely.empty()) return known.likely;
  if (finding && fails_only_together(trials_, suspect.program, evidence.front(), finding->bounds)) {
    return "Each data set of this input is answered correctly alone, but not together. Check "
           "that all of them are read, and that nothing is left over from one to the next.";
  }
  return "";
}

std::string Diagnoser::diagnose(const Suspect& suspect, const std::optional<FailingInput>& finding,
                                std::vector<Trial> evidence) {
  const Budget budget(kMostDiagnosisSeconds);
  if (finding) evidence.insert(evidence.begin(), trial_of(finding->counterexample));
  if (finding && finding->flaky) return diagnose_variation(suspect, evidence);
  if (evidence.empty()) return "";
  const Verdict verdict = evidence.front().result.verdict;
  const bool has_outputs = needs_reference(trials_.problem());
  if (verdict != Verdict::WA || !has_outputs) {
    if (std::string format = find_wrong_format(trials_, suspect); !format.empty()) return format;
  }
  const std::string site =
      verdict == Verdict::RTE ? find_crash_site(trials_, suspect, evidence.front()) : "";
  if (!site.empty()) {
    // Input that was misread often crashes the program only later.
    const std::string cause = find_misreading_line(trials_, suspect, few_failures(evidence, 3));
    return cause.empty() ? site : site + " " + cause;
  }
  if (!has_outputs || (verdict != Verdict::WA && verdict != Verdict::RTE)) return "";

  std::erase_if(evidence, [](const Trial& trial) {
    return trial.rules != nullptr && !wants_only_an_answer(*trial.rules);
  });
  return evidence.empty() ? "" : explain_outputs(suspect, finding, std::move(evidence));
}

}  // namespace gauntlet::explain

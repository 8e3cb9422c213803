#include "explain/known_mistakes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <set>

#include "explain/deadline.hpp"
#include "explain/symptoms.hpp"
#include "support/hash.hpp"
#include "support/packing.hpp"

namespace gauntlet::explain {
namespace {

std::string exact_behaviour(const Trial& trial) {
  const Verdict verdict = trial.result.verdict;
  return verdict == Verdict::WA ? Key().add_all(normal_lines(trial.actual)).hex()
                                : name_of(verdict);
}

// Whether the evidence is special enough to name a mistake. Many unrelated programs crash, print a
// constant, or print 0 for one input.
bool is_distinctive(const std::vector<Trial>& evidence) {
  constexpr std::size_t kTellingOutput = 6;
  std::set<std::string> wrong_inputs;
  std::set<std::string> outputs;
  bool telling = false;
  for (const Trial& trial : evidence) {
    const std::vector<std::string> lines = normal_lines(trial.actual);
    outputs.insert(Key().add_all(std::set(lines.begin(), lines.end())).hex());
    if (trial.result.verdict != Verdict::WA || lines.empty()) continue;
    wrong_inputs.insert(sha256(trial.input));
    telling |= trim(trial.actual).size() >= kTellingOutput;
  }
  return outputs.size() > 1 && (telling || wrong_inputs.size() > 1);
}

// Once prompts and spacing are left out, the program must still be wrong in more than one way.
bool is_distinctive(const Behaviours& behaviours) {
  std::set<std::vector<std::string>> wrong;
  for (const Behaviour& behaviour : behaviours) {
    if (behaviour.verdict == Verdict::WA) wrong.insert(behaviour.pieces);
  }
  return wrong.size() > 1;
}

}  // namespace

KnownMistakes::KnownMistakes(Trials& trials) : trials_(trials) {
  for (const SampleSolution& solution : trials.problem().solutions) {
    if (solution.mistake.empty() || !has(solution.verdicts, Verdict::WA)) continue;
    known_.emplace_back().solution = solution;
  }
}

const std::optional<compile::Program>& KnownMistakes::program_of(Known& known) {
  const std::scoped_lock lock(known.building);
  if (known.build) return known.build->program;
  const SharedWork shared;
  compile::BuildOptions options = compile::submission_options(trials_.problem());
  options.languages.clear();
  try {
    known.build =
        trials_.resources().builder.build(source::read_sources(known.solution.program), options);
  } catch (const compile::MissingToolchain&) {
    // The solutions in other languages can still be compared.
    known.build.emplace();
  }
  return known.build->program;
}

KnownRun KnownMistakes::run_of(const compile::Program& program, const Trial& like) {
  // Cases with the same input may differ in their arguments and files.
  Key key;
  key.add(program.key).add(like.input).add(fmt::format("{}", fmt::ptr(like.rules)));
  return unpack<KnownRun>(behaviours_.obtain(key.add_number(program.time_share).hex(), [&] {
    const SharedWork shared(&seconds_for_runs_);
    const Trial trial = trials_.rerun(program, like);
    return pack(KnownRun{exact_behaviour(trial), loose_behaviour(trial)});
  }));
}

std::string KnownMistakes::mistake_with_same_output(const std::vector<Trial>& evidence) {
  std::vector<std::string> own;
  std::ranges::transform(evidence, std::back_inserter(own), exact_behaviour);
  std::mutex mutex;
  std::set<std::string> mistakes;
  trials_.resources().workers.for_each(known_.size(), [&](std::size_t i) {
    const std::optional<compile::Program>& program = program_of(known_[i]);
    if (!program) return;
    for (std::size_t j = 0; j < evidence.size(); ++j) {
      if (run_of(*program, evidence[j]).exact != own[j]) return;
    }
    const std::scoped_lock lock(mutex);
    mistakes.insert(known_[i].solution.mistake);
  });
  return mistakes.size() == 1 ? *mistakes.begin() : "";
}

// Runs a solution on all inputs only if it shares a wrong value with one of the first failures.
// The lists end before the first input on which any of them is slow. There are none if the time
// runs out, because the solutions that are left might fit as well.
std::vector<KnownBehaviours> KnownMistakes::related_solutions(const std::vector<Trial>& evidence,
                                                              const Behaviours& answers,
                                                              const Behaviours& own) {
  constexpr int kFailuresTried = 16;
  const Deadline deadline(1);
  std::vector<KnownBehaviours> related;
  std::size_t count = evidence.size();
  for (Known& known : known_) {
    std::optional<compile::Program> program = program_of(known);
    if (!program) continue;
    program->time_share = 0.1;
    bool is_related = false;
    int tried = 0;
    for (std::size_t i = 0; !is_related && i < count && tried < kFailuresTried; ++i) {
      if (own[i].verdict != Verdict::WA) continue;
      ++tried;
      const Behaviour theirs = run_of(*program, evidence[i]).loose;
      if (theirs.verdict == Verdict::TLE) break;
      is_related = share_a_wrong_value(answers[i], own[i], theirs);
    }
    if (!is_related) continue;
    Behaviours& theirs = related.emplace_back(KnownBehaviours{known.solution.mistake}).behaviours;
    for (std::size_t i = 0; i < count; ++i) {
      if (deadline.passed()) return {};
      if (theirs.emplace_back(run_of(*program, evidence[i]).loose).verdict == Verdict::TLE) {
        count = i;
      }
    }
  }
  for (KnownBehaviours& one : related) one.behaviours.resize(count);
  return related;
}

Recognition KnownMistakes::recognise(const std::vector<Trial>& evidence) {
  if (known_.empty() || !is_distinctive(evidence)) return {};
  // Failures come first, because they rule out most solutions at once.
  std::vector<Trial> ordered = evidence;
  std::stable_partition(ordered.begin(), ordered.end(), std::mem_fn(&Trial::failed));
  if (std::string mistake = mistake_with_same_output(ordered); !mistake.empty()) return {mistake};

  std::ranges::stable_sort(ordered, {}, [](const Trial& trial) { return trial.input.size(); });
  bool has_prompts = false;
  Behaviours own = loose_behaviours(ordered, has_prompts);
  if (!is_distinctive(own)) return {};
  Behaviours answers;
  std::ranges::transform(ordered, std::back_inserter(answers), answer_behaviour);
  const std::vector<KnownBehaviours> related = related_solutions(ordered, answers, own);
  if (related.empty()) return {};
  own.resize(related.front().behaviours.size());
  if (!is_distinctive(own)) return {};
  const auto with_prompts = [&](const std::string& sentence) {
    if (!has_prompts || sentence.empty()) return sentence;
    return sentence + " The output also has extra text, such as prompts or labels.";
  };
  Recognition found{.certain = with_prompts(name_mistakes(own, related))};
  std::set<std::string> likely;
  for (const KnownBehaviours& one : related) {
    const auto overlap = overlap_within(answers, own, one.behaviours);
    if (overlap) found.possible.push_back(one.mistake);
    if (overlap == Overlap::large) likely.insert(one.mistake);
  }
  if (likely.size() == 1) {
    found.likely = with_prompts("This is the likely mistake: " + *likely.begin());
  }
  return found;
}

}  // namespace gauntlet::explain

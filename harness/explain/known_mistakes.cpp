#include "explain/known_mistakes.hpp"

#include <fmt/format.h>

#include <set>

#include "explain/symptoms.hpp"
#include "support/hash.hpp"

namespace gauntlet::explain {
namespace {

// A text that is equal for two runs that both pass, print the same wrong lines, or end in the same
// way.
std::string behaviour_of(const Trial& trial) {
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

bool KnownMistakes::behaves_alike(Known& known, const std::vector<Trial>& evidence) {
  const std::optional<compile::Program>& program = program_of(known);
  return program && std::ranges::all_of(evidence, [&](const Trial& trial) {
           // Cases with the same input may differ in their arguments and files.
           const std::string key = Key()
                                       .add(program->key)
                                       .add(trial.input)
                                       .add(fmt::format("{}", fmt::ptr(trial.rules)))
                                       .hex();
           return behaviour_of(trial) == behaviours_.obtain(key, [&] {
             return behaviour_of(trials_.rerun(*program, trial));
           });
         });
}

std::string KnownMistakes::recognise(const std::vector<Trial>& evidence) {
  if (!is_distinctive(evidence)) return "";
  // Failures come first, because they rule out most solutions at once.
  std::vector<Trial> ordered = evidence;
  std::ranges::stable_partition(ordered, std::mem_fn(&Trial::failed));

  std::mutex mutex;
  std::set<std::string> mistakes;
  trials_.resources().workers.for_each(known_.size(), [&](std::size_t i) {
    if (!behaves_alike(known_[i], ordered)) return;
    const std::scoped_lock lock(mutex);
    mistakes.insert(known_[i].solution.mistake);
  });
  return mistakes.size() == 1 ? *mistakes.begin() : "";
}

}  // namespace gauntlet::explain

#include "repair/screening.hpp"

#include <algorithm>
#include <cmath>

namespace gauntlet::repair {
namespace {

struct Round {
  std::size_t most_edits;
  std::size_t examples;
};
constexpr Round kRounds[] = {{SIZE_MAX, 1}, {300, 3}, {60, 10}, {16, SIZE_MAX}};

struct Contender {
  Screened screened;
  double gain = 0;
  std::size_t failures = 0;
  std::vector<std::size_t> stopped;  // examples that may only need more steps
};

// After the target, failing and passing examples take turns, the largest of each first, because
// they differ most from it.
std::vector<std::size_t> order_of_examples(const Bench& bench, const Standing& before,
                                           std::size_t target) {
  std::vector<std::size_t> order = {target};
  for (const bool cases : {true, false}) {
    std::vector<std::size_t> sides[2];
    for (std::size_t i = 0; i < bench.examples.size(); ++i) {
      if (i != target && bench.is_in_use(i, before) && bench.examples[i].is_case() == cases) {
        sides[before.passes(i) ? 0 : 1].push_back(i);
      }
    }
    while (!sides[0].empty() || !sides[1].empty()) {
      for (std::vector<std::size_t>& side : sides) {
        if (side.empty()) continue;
        order.push_back(side.back());
        side.pop_back();
      }
    }
  }
  return order;
}

void run_round(Bench& bench, Variants& variants, std::vector<Contender>& contenders,
               std::span<const std::size_t> examples, const Standing& before) {
  std::vector<Job> jobs;
  for (const Contender& contender : contenders) {
    for (const std::size_t i : examples) {
      jobs.push_back({contender.screened.edit, &bench.examples[i], bench.examples[i].most_steps});
    }
  }
  std::vector<Outcome> outcomes = variants.run(jobs);
  auto outcome = outcomes.begin();
  for (Contender& contender : contenders) {
    Standing& standing = contender.screened.standing;
    for (const std::size_t i : examples) {
      const double mark = bench.marker.mark(bench.examples[i], *outcome);
      contender.gain += mark - before.marks[i];
      contender.failures += mark < 1 ? 1 : 0;
      if (outcome->ending == Ending::stopped) contender.stopped.push_back(i);
      // Most edits lose in the first round, and need no record.
      if (contender.gain > 0 && standing.marks.empty()) standing = bench.hopeful_standing();
      if (!standing.marks.empty()) {
        standing.marks[i] = mark;
        standing.outputs[i] = std::move(outcome->output);
      }
      ++outcome;
    }
  }
}

// A right program may need many more steps than the wrong one took. If it is stopped on most
// examples, it more likely never ends.
void wait_for_stopped(Bench& bench, Variants& variants, Contender& contender,
                      std::size_t examples) {
  constexpr std::int64_t kMoreSteps = 30;
  if (contender.stopped.size() != contender.failures || 2 * contender.failures > examples) return;
  Standing& standing = contender.screened.standing;
  for (const std::size_t i : contender.stopped) {
    const Job job{contender.screened.edit, &bench.examples[i],
                  kMoreSteps * bench.examples[i].most_steps};
    if (standing.unfinished.empty() && bench.way == Way::served) {
      const Outcome outcome = variants.run({&job, 1})[0];
      if (outcome.ending != Ending::stopped) {
        standing.marks[i] = bench.marker.mark(bench.examples[i], outcome);
        continue;
      }
    }
    standing.unfinished.push_back(i);
  }
  for (const std::size_t i : standing.unfinished) standing.marks[i] = 1;
}

}  // namespace

double Bench::fitness(const Standing& standing) const {
  double sums[2] = {};
  double counts[2] = {};
  for (std::size_t i = 0; i < examples.size(); ++i) {
    // A spare example counts for little, so that knowing of its failure is no great loss.
    const double share = examples[i].is_spare ? 0.05 : 1;
    sums[examples[i].is_case() ? 0 : 1] += share * standing.marks[i];
    counts[examples[i].is_case() ? 0 : 1] += share;
  }
  const double weight = counts[0] > 0 && counts[1] > counts[0] ? counts[0] / counts[1] : 1;
  return (sums[0] + weight * sums[1]) / (counts[0] + weight * counts[1]);
}

Standing Bench::hopeful_standing() const {
  return {std::vector<double>(examples.size(), 1), std::vector<std::string>(examples.size())};
}

void Bench::measure(Variants& variants, Standing& standing, std::vector<std::vector<int>>* lines) {
  std::vector<Job> jobs;
  for (std::size_t i = 0; i < examples.size(); ++i) {
    if (is_in_use(i, standing)) {
      jobs.push_back({kUnedited, &examples[i], examples[i].most_steps, lines != nullptr});
    }
  }
  std::vector<Outcome> outcomes = variants.run(jobs);
  if (lines != nullptr) lines->resize(examples.size());
  for (std::size_t k = 0; k < jobs.size(); ++k) {
    const auto i = static_cast<std::size_t>(jobs[k].example - examples.data());
    standing.marks[i] = marker.mark(examples[i], outcomes[k]);
    standing.outputs[i] = std::move(outcomes[k].output);
    if (lines != nullptr) (*lines)[i] = std::move(outcomes[k].lines);
  }
}

void Bench::measure_spares(Variants& variants, std::size_t edit, Standing& standing) {
  std::vector<Job> jobs;
  for (const Example& example : examples) {
    if (example.is_spare) jobs.push_back({edit, &example, example.most_steps});
  }
  std::vector<Outcome> outcomes = variants.run(jobs);
  for (std::size_t k = 0; k < jobs.size(); ++k) {
    // Nothing is known of how many steps a spare example needs.
    if (outcomes[k].ending == Ending::stopped && setting.seconds_left() > 0) continue;
    const auto i = static_cast<std::size_t>(jobs[k].example - examples.data());
    standing.marks[i] = marker.mark(examples[i], outcomes[k]);
    standing.outputs[i] = std::move(outcomes[k].output);
  }
}

std::vector<Screened> screen(Bench& bench, Variants& variants, std::span<const std::size_t> edits,
                             const Standing& before, std::size_t target) {
  std::vector<Contender> contenders;
  contenders.reserve(edits.size());
  for (const std::size_t edit : edits) contenders.push_back({{edit}});
  const std::vector<std::size_t> order = order_of_examples(bench, before, target);
  std::span<const std::size_t> rest = order;
  for (const Round& round : kRounds) {
    // A run that the judge makes costs ten times as much as a server's.
    const std::size_t most = bench.way == Way::served || rest.size() == order.size()
                                 ? round.most_edits
                                 : round.most_edits / 5;
    contenders.resize(std::min(contenders.size(), most));
    // Each round starts a process, which a few more runs are not worth.
    constexpr std::size_t kFewRuns = 200;
    const bool are_few = bench.way == Way::served && contenders.size() * rest.size() <= kFewRuns;
    const std::size_t count = are_few ? rest.size() : std::min(round.examples, rest.size());
    run_round(bench, variants, contenders, rest.first(count), before);
    rest = rest.subspan(count);
    std::erase_if(contenders, [](const Contender& one) { return one.gain < 1e-9; });
    std::ranges::stable_sort(contenders, {},
                             [](const Contender& one) { return -std::round(one.gain * 1e6); });
  }
  constexpr int kMostChecked = 6;
  std::vector<Screened> kept;
  int checked = 0;
  for (Contender& contender : contenders) {
    Screened& one = contender.screened;
    if (kept.size() < 2) wait_for_stopped(bench, variants, contender, order.size());
    if (one.standing.passes_all()) {
      if (++checked > kMostChecked) continue;
      bench.measure_spares(variants, one.edit, one.standing);
    }
    kept.push_back(std::move(one));
  }
  std::ranges::stable_sort(kept, {}, [&](const Screened& one) {
    return -std::round(1e6 * bench.fitness(one.standing));
  });
  return kept;
}

}  // namespace gauntlet::repair

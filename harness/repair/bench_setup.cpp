#include "repair/bench_setup.hpp"

#include <algorithm>

namespace gauntlet::repair {
namespace {

struct Quota {
  std::size_t failing;
  std::size_t passing;
  std::size_t fresh;
};

std::vector<Example> examples_for(Way way, const Setting& setting,
                                  const std::vector<Example>& all) {
  Quota left = way == Way::served ? Quota{20, 20, SIZE_MAX}
                                  : (way == Way::switched ? Quota{6, 6, 12} : Quota{3, 2, 0});
  std::vector<Example> chosen;
  for (const Example& example : all) {
    // A large input on which the program is too slow would use up the time in a few runs.
    bool fits = example.is_small || (example.failed() && example.verdict != Verdict::TLE &&
                                     std::ranges::none_of(chosen, &Example::failed));
    if (way == Way::served) fits = can_serve(setting.language, example);
    if (way == Way::switched) fits = example.is_small && example.test.probe == Probe{};
    std::size_t& quota =
        example.failed() ? left.failing : (example.is_case() ? left.passing : left.fresh);
    if (!fits || quota == 0 || (example.is_spare && way != Way::served)) continue;
    --quota;
    chosen.push_back(example);
  }
  return chosen;
}

// Gives each example some times the steps that the program takes on it. One that takes very many is
// left to the judge, unless it is there that the program never ends.
void set_steps(Bench& bench, Variants& variants) {
  std::vector<Example>& examples = bench.examples;
  const auto heavy =
      static_cast<std::int64_t>(bench.way == Way::built ? kJudgedStepsPerSecond : 400'000);
  const bool loops = std::ranges::any_of(examples, [](const Example& example) {
    return example.verdict == Verdict::TLE || example.verdict == Verdict::OLE ||
           example.verdict == Verdict::MLE;
  });
  std::vector<Job> jobs;
  jobs.reserve(examples.size());
  for (const Example& example : examples) {
    if (!example.is_spare) jobs.push_back({kUnedited, &example, loops ? kLeastSteps : heavy});
  }
  const std::vector<Outcome> outcomes = variants.run(jobs);
  auto outcome = outcomes.begin();
  std::vector<Example> light;
  for (Example& example : examples) {
    if (!example.is_spare) {
      const bool is_stopped = outcome->ending == Ending::stopped;
      if (!is_stopped) example.most_steps += 5 * outcome->steps;
      ++outcome;
      if (is_stopped && (!loops || example.verdict == Verdict::AC)) continue;
    }
    light.push_back(std::move(example));
  }
  examples = std::move(light);
}

}  // namespace

std::optional<Standing> set_up(Bench& bench, const std::vector<Example>& all,
                               const EditedFile& file) {
  for (const Way way : {Way::served, Way::switched, Way::built}) {
    const bool can_switch =
        source::is_c_or_cpp(bench.setting.language.family) && !bench.fails_only_when_large;
    if (way == Way::switched && !can_switch) continue;
    bench.way = way;
    bench.examples = examples_for(way, bench.setting, all);
    if (std::ranges::none_of(bench.examples, &Example::failed)) continue;
    const std::unique_ptr<Variants> variants = make_variants(bench.setting, way, file);
    if (!variants) continue;
    set_steps(bench, *variants);
    const auto first = std::ranges::find_if(bench.examples, &Example::failed);
    bench.fails_only_when_large |= first == bench.examples.end() || !first->is_small;
    bench.marker.forget();
    Standing standing = bench.hopeful_standing();
    bench.measure(*variants, standing);
    for (std::size_t i = 0; i < bench.examples.size(); ++i) {
      if (bench.examples[i].failed() && !standing.passes(i)) return standing;
    }
  }
  return std::nullopt;
}

}  // namespace gauntlet::repair

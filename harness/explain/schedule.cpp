#include "explain/schedule.hpp"

#include <set>

#include "judge/cases/case_maker.hpp"
#include "support/hash.hpp"

namespace gauntlet::explain {

std::vector<std::string> Recipe::arguments() const {
  return judge::generator_arguments(call, bounds, seed);
}

std::string Recipe::text() const {
  std::vector<std::string> words = arguments();
  words.insert(words.begin(), call.generator);
  return shell_words(words);
}

namespace {

bool has_usual_rules(Case test, const Problem& problem) {
  const Case& usual = problem.defaults;
  test.run.input = usual.run.input;
  test.want.output = usual.want.output;
  return test.run == usual.run && test.want == usual.want && test.check == usual.check &&
         test.limits == usual.limits;
}

}  // namespace

Bounds usual_bounds(const Problem& problem) {
  Bounds bounds = problem.bounds;
  for (const Group& group : every_group(problem)) {
    for (const auto& [name, value] : group.bounds) {
      if (!problem.bounds.contains(name)) bounds[name] = value;
    }
  }
  return bounds;
}

std::vector<Recipe> stress_recipes(const Problem& problem) {
  std::vector<Recipe> recipes;
  recipes.reserve(problem.stress.size());
  for (const GeneratorCall& call : problem.stress) recipes.push_back({call, problem.bounds});
  if (!recipes.empty()) return recipes;

  for (const char* sizes : {"0..2", "1..3", "2..4", "3..6", "1..8", "5..12", "1..40"}) {
    const GeneratorCall call{kDescribedGenerator, {std::string("sizes=") + sizes}};
    if (problem.is_described(call)) recipes.push_back({call, usual_bounds(problem)});
  }
  std::set<std::string> seen;
  for (const Group& group : problem.groups) {
    if (!group.has_data_cases()) continue;
    for (const Case& test : group.cases) {
      // A fixed case's call would only make that very case again.
      if (!test.origin.generate || test.origin.fixed) continue;
      // New inputs are judged by the defaults, which may not fit a case with rules of its own.
      if (!has_usual_rules(test, problem)) continue;
      Recipe recipe{*test.origin.generate, group.bounds};
      if (seen.insert(recipe.text()).second) recipes.push_back(std::move(recipe));
    }
  }
  return recipes;
}

Recipe scheduled_recipe(const std::vector<Recipe>& recipes, const std::string& seed,
                        std::int64_t index) {
  constexpr std::size_t kTurnsInARow = 4;
  // Generators written for other tools read their seed into an int.
  constexpr std::uint64_t kSeeds = std::uint64_t{1} << 31;
  Recipe recipe = recipes[static_cast<std::size_t>(index) / kTurnsInARow % recipes.size()];
  recipe.seed = Key().add("stress").add(seed).add(std::to_string(index)).number() % kSeeds;
  return recipe;
}

}  // namespace gauntlet::explain

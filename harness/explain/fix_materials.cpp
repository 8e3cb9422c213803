#include "explain/fix_materials.hpp"

#include "explain/deadline.hpp"
#include "explain/search.hpp"
#include "support/hash.hpp"

namespace gauntlet::explain {
namespace {

// Adds inputs until there are `wanted`. The hash of each one that it looks at goes into `seen`.
void add_fresh_inputs(Trials& trials, ClassAnswers* of_class, std::size_t wanted,
                      std::set<std::string>& seen, std::vector<repair::FreshInput>& fresh) {
  constexpr std::int64_t kMostRecipes = 600;
  constexpr std::int64_t kBlock = 40;
  constexpr std::size_t kLongestText = 4096;
  const auto consider = [&](const Recipe& recipe) {
    const auto input = trials.generate(recipe);
    if (!input || input->size() > kLongestText || !seen.insert(sha256(*input)).second) return;
    const auto answer = trials.try_solve(*input);
    if (!answer || answer->size() > kLongestText || trials.find_fault(*input, recipe.bounds)) {
      return;
    }
    if (of_class != nullptr) {
      const auto agreed = of_class->agreed_answer(*input, Agreement::most_who_answer);
      if (!agreed || !of_class->are_alike(*input, *answer, *agreed)) return;
    }
    fresh.push_back({*input, *answer});
  };
  const Deadline deadline(20);
  const auto is_done = [&] { return fresh.size() == wanted || deadline.passed(); };
  for (std::int64_t first = 0; first < kMostRecipes && !is_done(); first += kBlock) {
    std::vector<Recipe> recipes;
    for (std::int64_t i = first; i < first + kBlock; ++i) {
      recipes.push_back(scheduled_recipe(trials.recipes(), "", i));
    }
    trials.prefetch(recipes);
    if (of_class != nullptr) of_class->ask_panel_in_batches(trials.prefetched_inputs(recipes));
    for (const Recipe& recipe : recipes) {
      if (!is_done()) consider(recipe);
    }
  }
}

}  // namespace

std::vector<repair::FreshInput> fresh_inputs(const Searchable& searchable, ClassAnswers* of_class,
                                             std::set<std::string> avoid) {
  constexpr std::size_t kWanted = 240;
  std::vector<repair::FreshInput> fresh;
  if (why_not_searchable(*searchable.trials)) return fresh;
  add_fresh_inputs(*searchable.trials, of_class, searchable.wider ? kWanted / 2 : kWanted, avoid,
                   fresh);
  if (searchable.wider) add_fresh_inputs(*searchable.wider, of_class, kWanted, avoid, fresh);
  return fresh;
}

std::vector<repair::Donor> donors_of(const RightPrograms& right, const Problem& problem,
                                     const std::vector<source::Language>& languages) {
  std::vector<repair::Donor> donors;
  for (const auto& [id, program] : right.all()) {
    donors.push_back({program.sources, program.language, EditOrigin::classmate});
  }
  std::vector<fs::path> paths;
  if (!problem.reference.empty()) paths.push_back(problem.reference);
  for (const SampleSolution& solution : problem.solutions) {
    if (is_right_solution(solution) && !has(paths, solution.program)) {
      paths.push_back(solution.program);
    }
  }
  for (const fs::path& path : paths) {
    source::Sources sources = source::read_trusted_sources(path);
    const source::Language* language = source::language_of_file(languages, sources.main);
    for (const auto& file : sources.files) {
      if (language == nullptr) language = source::language_of_file(languages, file.first);
    }
    if (language != nullptr) {
      donors.push_back({std::move(sources), language->name, EditOrigin::solution});
    }
  }
  return donors;
}

}  // namespace gauntlet::explain

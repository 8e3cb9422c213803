#include "explain/loose_programs.hpp"

#include <set>

#include "explain/trials.hpp"

namespace gauntlet::explain {
namespace {

fs::path existing_program(const std::string& path, const std::string& option) {
  if (!fs::exists(path)) {
    throw InputError(path, "no such file", "Check the path after " + option + ".");
  }
  return fs::absolute(path).lexically_normal();
}

// From the worst to the best.
enum class SeedUse : std::uint8_t { fails, ignores, varies_by_itself, follows };

SeedUse seed_use_of(Trials& trials, const GeneratorCall& call) {
  constexpr std::uint64_t kSeeds = 12;
  std::set<std::string> inputs;
  for (std::uint64_t seed = 1; seed <= kSeeds && inputs.size() < 3; ++seed) {
    const Recipe recipe{call, trials.problem().bounds, seed};
    const auto input = trials.try_generate(recipe);
    if (!input) return SeedUse::fails;
    if (inputs.insert(*input).second && input != trials.try_generate(recipe)) {
      return SeedUse::varies_by_itself;
    }
  }
  return inputs.size() > 1 ? SeedUse::follows : SeedUse::ignores;
}

}  // namespace

void use_programs(const LoosePrograms& programs, Problem& problem) {
  if (!programs.reference.empty()) {
    problem.reference = existing_program(programs.reference, "--reference");
  }
  if (!programs.validator.empty()) {
    problem.validators = {existing_program(programs.validator, "--validator")};
  }
  if (programs.generator.empty()) return;
  std::vector<std::string> words = split_words(programs.generator);
  if (words.empty() || fs::exists(programs.generator)) words = {programs.generator};
  problem.generators[words[0]] = existing_program(words[0], "--generator");
  problem.stress = {{words[0], {words.begin() + 1, words.end()}}};
}

bool adapt_to_generator(compile::Resources& resources, Problem& problem) {
  Trials trials(resources, problem);
  GeneratorCall& call = problem.stress.at(0);
  const SeedUse as_given = seed_use_of(trials, call);
  if (as_given == SeedUse::follows || contains(join(call.arguments, " "), "{seed}")) {
    return as_given != SeedUse::ignores;
  }
  GeneratorCall bare = call;
  bare.arguments.emplace_back("{seed}");
  const SeedUse as_bare = seed_use_of(trials, bare);
  if (as_bare > as_given) call = bare;
  return std::max(as_bare, as_given) != SeedUse::ignores;
}

}  // namespace gauntlet::explain

#include "explain/stored_explanations.hpp"

#include <algorithm>

#include "description/description.hpp"
#include "explain/right_programs.hpp"
#include "explain/schedule.hpp"
#include "guess/guess.hpp"
#include "judge/cases/suite.hpp"
#include "repair/repair.hpp"
#include "support/hash.hpp"
#include "support/packing.hpp"

namespace gauntlet::explain {

std::string explanation_basis(const Suite& suite, compile::TeacherFiles& files) {
  const Problem problem = judge::unselected(suite.problem);
  Key key;
  key.add(packed_layout<Explanation>()).add(suite.hash);
  for (const SampleSolution& solution : problem.solutions) {
    key.add(solution.mistake).add(pack(solution.verdicts));
  }
  for (const fs::path& path : programs_of(problem)) key.add(files.program_hash(path));
  key.add(problem.input).add_number(description::kGeneratorVersion).add_number(guess::kVersion);
  key.add_number(repair::kVersion);
  for (const Recipe& recipe : stress_recipes(problem)) key.add(recipe.text());
  for (const Group& group : problem.groups) key.add(name_of(group.reveal));
  if (suite.problem.all_groups && fs::is_regular_file(problem.file)) {
    key.add(read_file(problem.file));
  }
  return key.hex();
}

std::optional<Explanation> for_present_class(Explanation stored,
                                             const std::vector<std::string>& right_ids) {
  if (stored.made_with && !is_nearly_same_class(*stored.made_with, right_ids)) return std::nullopt;
  if (stored.supporters.empty() || !stored.counterexample) return stored;
  stored.counterexample->agreed_by = std::ranges::count_if(
      stored.supporters,
      [&](const std::string& id) { return std::ranges::binary_search(right_ids, id); });
  if (stored.counterexample->agreed_by < std::int64_t{kFewestVotes}) return std::nullopt;
  return stored;
}

}  // namespace gauntlet::explain

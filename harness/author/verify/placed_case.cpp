#include "author/verify/placed_case.hpp"

#include <memory>
#include <utility>

namespace gauntlet::author {

std::vector<PlacedCase> placed_cases(const Suite& suite) {
  std::vector<PlacedCase> all;
  for (const Group& group : suite.problem.groups) {
    if (!group.has_data_cases()) continue;
    for (const Case& test : group.cases) all.push_back({&group, &test});
  }
  return all;
}

Suite only_groups(const Suite& suite, const std::function<bool(const Group&)>& keep) {
  Suite part = suite;
  part.problem.all_groups = std::make_shared<std::vector<Group>>(every_group(suite.problem));
  std::erase_if(part.problem.groups, std::not_fn(keep));
  for (Group& group : part.problem.groups) group.require_pass.clear();
  return part;
}

Diagnostic about_case(const Problem& problem, const PlacedCase& placed, std::string cause,
                      std::string remedy) {
  return {.file = problem.file,
          .line = placed.test->origin.line,
          .cause = std::move(cause),
          .remedy = std::move(remedy)};
}

}  // namespace gauntlet::author

#include "author/verify/placed_case.hpp"

#include <utility>

namespace gauntlet::author {

std::vector<PlacedCase> placed_cases(const Suite& suite) {
  std::vector<PlacedCase> all;
  for (std::size_t g = 0; g < suite.cases.size(); ++g) {
    const Group& group = suite.problem.groups[g];
    for (std::size_t c = 0; c < group.cases.size(); ++c) {
      all.push_back({&group, &group.cases[c], &suite.cases[g][c]});
    }
  }
  return all;
}

Suite only_groups(const Suite& suite, const std::function<bool(const Group&)>& keep) {
  Suite part = suite;
  part.problem.groups.clear();
  part.cases.clear();
  for (std::size_t g = 0; g < suite.cases.size(); ++g) {
    if (!keep(suite.problem.groups[g])) continue;
    part.problem.groups.push_back(suite.problem.groups[g]);
    part.problem.groups.back().require_pass.clear();
    part.cases.push_back(suite.cases[g]);
  }
  return part;
}

Diagnostic about_case(const Problem& problem, const PlacedCase& placed, std::string cause,
                      std::string remedy) {
  return {.file = problem.file,
          .line = placed.spec->line,
          .cause = std::move(cause),
          .remedy = std::move(remedy)};
}

}  // namespace gauntlet::author

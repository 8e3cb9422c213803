#include <algorithm>
#include <set>

#include "judge/cases/suite.hpp"
#include "support/text.hpp"

namespace gauntlet::judge {
namespace {

double total_weight(const Group& group) {
  double total = 0;
  for (const Case& test : group.cases) total += test.weight;
  return total;
}

void check_selection(const Problem& problem, const std::vector<std::string>& groups,
                     const std::vector<std::string>& cases) {
  std::vector<std::string> group_names;
  std::vector<std::string> full_names;
  std::set<std::string> case_names;
  for (const Group& group : problem.groups) {
    group_names.push_back(group.name);
    if (!groups.empty() && !has(groups, group.name)) continue;
    for (const Case& test : group.cases) {
      full_names.push_back(group.name + "/" + test.name);
      case_names.insert({test.name, full_names.back()});
    }
  }
  Diagnostics unknown;
  for (const std::string& name : groups) {
    if (has(group_names, name)) continue;
    unknown.add({.file = problem.name,
                 .cause = "there is no group '" + name + "'",
                 .remedy = suggest(name, group_names)});
  }
  for (const std::string& name : cases) {
    if (case_names.contains(name)) continue;
    unknown.add(
        {.file = problem.name,
         .cause = "there is no case '" + name + "'" + (groups.empty() ? "" : " in these groups"),
         .remedy = suggest(name, full_names)});
  }
  unknown.throw_if_any();
}

}  // namespace

Problem select_cases(Problem problem, const std::vector<std::string>& groups,
                     const std::vector<std::string>& cases) {
  if (groups.empty() && cases.empty()) return problem;
  const auto is_chosen = [&](const Group& group) {
    return groups.empty() || has(groups, group.name);
  };
  if (!cases.empty() && std::ranges::any_of(problem.groups, [&](const Group& group) {
        return group.unlisted && is_chosen(group);
      })) {
    problem.chosen_cases = cases;
    return select_cases(std::move(problem), groups, {});
  }
  check_selection(problem, groups, cases);
  if (!problem.all_groups) {
    problem.all_groups = std::make_shared<std::vector<Group>>(problem.groups);
  }
  // A case of a project needs those that ran before it in its folder.
  bool is_needed_later = false;
  for (std::size_t g = problem.groups.size(); g-- > 0;) {
    Group& group = problem.groups[g];
    const double weight_before = total_weight(group);
    is_needed_later &= problem.project == Project::shared;
    std::vector<Case> kept;
    for (std::size_t i = group.cases.size(); i-- > 0;) {
      Case& test = group.cases[i];
      const bool named = has(cases, test.name) || has(cases, label_of(group, test));
      if (!is_needed_later && (!is_chosen(group) || (!cases.empty() && !named))) continue;
      is_needed_later = problem.is_project();
      kept.push_back(std::move(test));
    }
    std::ranges::reverse(kept);
    group.cases = std::move(kept);
    if (group.scoring == Scoring::sum && weight_before > 0) {
      group.points *= total_weight(group) / weight_before;
    }
  }
  std::erase_if(problem.groups, [&](const Group& group) {
    return group.unlisted ? !is_chosen(group) : group.cases.empty();
  });
  return problem;
}

Problem unselected(Problem problem) {
  problem.chosen_cases.clear();
  if (problem.all_groups) problem.groups = *std::exchange(problem.all_groups, nullptr);
  return problem;
}

Problem random_cases(Problem problem, const std::string& group_name, std::size_t count) {
  problem = select_cases(std::move(problem), {group_name}, {});
  std::vector<Case> recipes = std::exchange(problem.groups.front().cases, {});
  std::erase_if(recipes,
                [](const Case& test) { return !test.origin.generate || test.origin.fixed; });
  if (recipes.empty()) {
    throw InputError(problem.file, "group '" + group_name + "' has no random cases",
                     "Choose a group with a 'generate' case that is not fixed.");
  }
  for (std::size_t i = 0; i < count; ++i) {
    Case test = recipes[i % recipes.size()];
    test.name = "random-" + std::to_string(i + 1);
    problem.groups.front().cases.push_back(std::move(test));
  }
  return problem;
}

}  // namespace gauntlet::judge

#include "course_ci/handout/handed_problem.hpp"

#include <algorithm>
#include <map>

#include "course_ci/bundle/public_problem.hpp"
#include "judge/unit/frameworks.hpp"
#include "support/text.hpp"

namespace gauntlet::course_ci {
namespace {

void number_practice_cases(Problem& open) {
  // The new names by the old, for each group. A `memcheck` group repeats those of its base.
  std::map<std::string, std::map<std::string, std::string>> renamed;
  for (Group& group : open.groups) {
    const bool is_practice = group.has_data_cases() && group.reveal != Reveal::cases;
    auto& names = renamed[group.memcheck.empty() ? group.name : group.memcheck];
    for (Case& test : group.cases) {
      if (is_practice) names.emplace(test.name, "practice-" + std::to_string(names.size() + 1));
      if (names.contains(test.name)) test.name = names.at(test.name);
    }
    group.reveal = Reveal::cases;
  }
}

bool has_other_cases(const Group& final, const Group* open) {
  const auto input_of = [](const Case& test) { return test.built.input_hash; };
  return open == nullptr || !std::ranges::equal(final.cases, open->cases, {}, input_of, input_of);
}

// The sources among the names fix the language. Headers do so only where there is no source.
bool fits_names(const source::Language& language, const std::vector<std::string>& names,
                const std::vector<source::Language>& table) {
  const bool has_source = std::ranges::any_of(names, [&](const std::string& name) {
    return source::language_of_file(table, name) != nullptr;
  });
  return std::ranges::any_of(names, [&](const fs::path& name) {
    return has(has_source ? language.extensions : language.headers, name.extension().string());
  });
}

std::vector<source::Language> allowed_languages(compile::Resources& resources,
                                                const Problem& problem) {
  const std::vector<source::Language>& table = resources.builder.toolchains().languages();
  std::vector<source::Language> languages = table;
  std::erase_if(languages, [&](const source::Language& language) {
    if (!problem.languages.empty() && !has(problem.languages, language.name)) return true;
    return !fits_names(language, names_to_submit(problem, language), table);
  });
  for (const Group& group : problem.groups) {
    if (group.tests.empty()) continue;
    const judge::FrameworkRow& framework = judge::framework_of(resources, group);
    std::erase_if(languages, [&](const source::Language& language) {
      return !has(framework.families, language.family);
    });
  }
  return languages;
}

}  // namespace

HandedProblem hand_out(compile::Resources& resources, const Suite& final, double weight) {
  HandedProblem handed{.whole = final.problem,
                       .open = build_public_part(resources, final.problem),
                       .weight = weight,
                       .languages = allowed_languages(resources, final.problem)};
  number_practice_cases(handed.open);
  handed.hides_cases = std::ranges::any_of(handed.whole.groups, [&](const Group& group) {
    return has_other_cases(group, open_group(handed, group.name));
  });
  return handed;
}

const Group* open_group(const HandedProblem& problem, const std::string& name) {
  const auto found = std::ranges::find(problem.open.groups, name, &Group::name);
  return found != problem.open.groups.end() ? &*found : nullptr;
}

std::vector<std::string> names_to_submit(const Problem& problem, const source::Language& language) {
  if (const auto* const declared = for_language(problem.submit, language.name)) return *declared;
  if (language.extensions.empty()) return {};
  return {problem.name + language.extensions.front()};
}

}  // namespace gauntlet::course_ci

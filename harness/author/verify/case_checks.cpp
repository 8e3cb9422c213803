#include "author/verify/checks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "author/verify/placed_case.hpp"
#include "formats/indentation.hpp"
#include "judge/cases/case_maker.hpp"
#include "judge/cases/lock.hpp"
#include "support/hash.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::author {
namespace {

// The share of cases with one answer at which a warning is given. It is well above a half, which is
// normal for a problem whose answer is yes or no.
constexpr double kLopsidedShare = 0.75;
constexpr std::size_t kFewestCasesForShare = 4;

std::string quoted_answer(const Case& test) {
  return '`' + printable_line(excerpt(trim(test.want.output.read(200)), 40)) + '`';
}

bool has_one_answer(const std::vector<Case>& cases) {
  return std::ranges::all_of(cases, [&](const Case& test) {
    return test.want.is_only_an_answer() &&
           test.built.answer_hash == cases.front().built.answer_hash;
  });
}

}  // namespace

Check check_generators(compile::Resources& resources, const Suite& suite) {
  std::vector<PlacedCase> generated = placed_cases(suite);
  std::erase_if(generated, [](const PlacedCase& placed) { return !placed.test->origin.generate; });
  if (generated.empty()) return skipped_check("generators", "no case is generated");

  judge::CaseMaker maker(resources, suite.problem);
  std::vector<std::string> hashes(generated.size());
  resources.workers.for_each(generated.size(), [&](std::size_t i) {
    const auto& [group, test] = generated[i];
    hashes[i] =
        sha256(maker.generate(test->origin.generate.value(), group->bounds, test->built.seed));
  });

  Check check{.name = "generators", .summary = plural(generated.size(), "case") + " made twice"};
  for (std::size_t i = 0; i < generated.size(); ++i) {
    if (hashes[i] == generated[i].test->built.input_hash) continue;
    check.errors.push_back(about_case(
        suite.problem, generated[i],
        fmt::format("the generator of {} is not deterministic: the same call gave another input",
                    generated[i].label()),
        "Draw every random number from the seed argument, not from the clock or the system."));
  }
  return check;
}

Check check_against_lock(compile::Resources& resources, const Suite& suite) {
  if (!fs::exists(judge::lock_file(suite.problem))) {
    return skipped_check("lock", "there is none; `gauntlet generate PROBLEM --lock` writes it");
  }
  return {.name = "lock",
          .summary = "cases compared with gauntlet.lock",
          // The lock holds the cases without a seed.
          .errors = suite.seed ? judge::check_lock(judge::build_suite(resources, suite.problem))
                               : judge::check_lock(suite)};
}

Check check_duplicates(const Suite& suite) {
  Check check{.name = "duplicates"};
  std::map<std::string, std::string> first_with_input;
  for (const PlacedCase& placed : placed_cases(suite)) {
    const Case& test = *placed.test;
    Key given;
    given.add(test.built.input_hash).add_all(test.run.arguments).add(test.run.shell_line);
    given.add_all(test.built.file_hashes);
    for (const auto& [name, content] : test.run.files) given.add(name);
    // Two cases may look at different sides of one run, and give points for each.
    if (!test.want.is_only_an_answer()) given.add(test.built.answer_hash);
    const auto [first, is_new] = first_with_input.emplace(given.hex(), placed.label());
    if (is_new) continue;
    check.warnings.push_back(
        about_case(suite.problem, placed,
                   fmt::format("{} has the same input as {}", placed.label(), first->second),
                   "Remove one of them, or give the generator more to choose from."));
  }
  if (first_with_input.empty()) return skipped_check("duplicates", "no case has an input");
  check.summary = plural(first_with_input.size(), "distinct input");
  return check;
}

Check check_answer_spread(const Suite& suite) {
  std::vector<PlacedCase> all = placed_cases(suite);
  std::erase_if(all, [](const PlacedCase& one) { return !one.test->want.is_only_an_answer(); });
  if (all.empty()) return skipped_check("answers", "no case asks only for a printed answer");
  std::map<std::string, std::size_t> counts;
  const Case* commonest = all.front().test;
  for (const PlacedCase& placed : all) {
    const std::size_t count = ++counts[placed.test->built.answer_hash];
    if (count > counts[commonest->built.answer_hash]) commonest = placed.test;
  }
  if (suite.problem.checker() && counts.size() == 1 &&
      trim(commonest->want.output.read(64)).empty()) {
    return skipped_check("answers", "the checker works without answers");
  }

  const std::size_t most = counts[commonest->built.answer_hash];
  Check check{.name = "answers",
              .summary = fmt::format("{}; the commonest in {} of {}",
                                     plural(counts.size(), "distinct answer"), most,
                                     plural(all.size(), "case"))};
  const auto warn = [&](std::string cause) {
    check.warnings.push_back({.file = suite.problem.file,
                              .cause = std::move(cause),
                              .remedy = "Add cases with other answers."});
  };
  if (all.size() >= kFewestCasesForShare &&
      static_cast<double>(most) > kLopsidedShare * static_cast<double>(all.size())) {
    warn(fmt::format("the answers are lopsided: {} of {} are {}", most, all.size(),
                     quoted_answer(*commonest)));
  }
  for (const Group& group : suite.problem.groups) {
    if (group.has_data_cases() && group.points > 0 && group.require_pass.empty() &&
        has_one_answer(group.cases)) {
      warn(fmt::format("a program that always prints {} earns group '{}'",
                       quoted_answer(group.cases.front()), group.name));
    }
  }
  // Answers that the reference writes were not there when the problem was loaded.
  const auto is_built = [](const PlacedCase& placed) { return placed.test->origin.needs_answer; };
  if (std::ranges::any_of(all, is_built)) {
    if (const auto warning = formats::find_ignored_indentation(suite.problem)) {
      check.warnings.push_back(*warning);
    }
  }
  return check;
}

}  // namespace gauntlet::author

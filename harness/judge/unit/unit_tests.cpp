#include "judge/unit/unit_tests.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <set>

#include "judge/unit/frameworks.hpp"
#include "support/printable.hpp"

namespace gauntlet::judge {
namespace {

TestFiles files_of(compile::Resources& resources, const Group& group) {
  const source::Sources& sources = resources.builder.teacher_files().provided(group.tests);
  const auto files = [&](Framework framework) {
    return TestFiles{framework, sources, group.tests.front(), group.tests};
  };
  if (group.framework) return files(*group.framework);
  for (const FrameworkRow& row : framework_table()) {
    if (row.recognises(sources)) return files(row.framework);
  }
  throw InputError(group.tests.front(), "it is not clear which framework these tests use",
                   "Give the group a 'framework': " + join(names_of(Framework{}), ", ") + ".");
}

const FrameworkRow& installed_row(compile::Resources& resources, Framework framework) {
  const FrameworkRow& row =
      *std::ranges::find(framework_table(), framework, &FrameworkRow::framework);
  if (row.checks_itself || row.is_installed(resources)) return row;
  throw compile::MissingToolchain(fmt::format(
      "these tests need {}. Install it (on Debian: apt install {}).", row.title, row.package));
}

// Only * is special, because brackets are part of many names.
bool names_test(const std::string& pattern, const ListedTest& test) {
  std::string escaped = pattern;
  for (const std::string sign : {"\\", "[", "?"}) escaped = replace_all(escaped, sign, "\\" + sign);
  const auto fits = [&](const std::string& name) {
    return ::fnmatch(escaped.c_str(), name.c_str(), 0) == 0;
  };
  // Without this, test_s* would take in every test of the file test_stack.py.
  const auto fits_alias = [&](const std::string& alias) {
    return contains(alias, ".py") == contains(pattern, ".py") && fits(alias);
  };
  return fits(test.name) || std::ranges::any_of(test.aliases, fits_alias);
}

// The entry of `cases` that has the test's own name, or else the first that names it.
const Case* own_settings_of(const ListedTest& test, const Group& group) {
  auto own = std::ranges::find(group.cases, test.name, &Case::name);
  if (own == group.cases.end()) {
    own = std::ranges::find_if(group.cases,
                               [&](const Case& one) { return names_test(one.name, test); });
  }
  return own != group.cases.end() ? &*own : nullptr;
}

// A case's name is part of the label GROUP/CASE, and may become a file's name.
std::string case_name(const ListedTest& test, std::set<std::string>& taken) {
  std::string plain = excerpt(replace_all(printable_line(test.name), "/", "_"), 150);
  if (plain.empty() || plain.front() == '.' || plain.front() == ' ') plain.insert(0, "_");
  std::string name = plain;
  for (int number = 2; !taken.insert(name).second; ++number) {
    name = fmt::format("{}-{}", plain, number);
  }
  return name;
}

// A misspelt name would silently leave a test out, or with the wrong weight.
void check_pattern(const std::string& pattern, const std::vector<ListedTest>& tests,
                   const Problem& problem, int line) {
  if (std::ranges::any_of(tests,
                          [&](const ListedTest& test) { return names_test(pattern, test); })) {
    return;
  }
  std::vector<std::string> names;
  for (const ListedTest& test : tests) names.push_back(test.name);
  throw InputError(Diagnostic{.file = problem.file,
                              .line = line,
                              .cause = fmt::format("there is no test '{}'", excerpt(pattern, 100)),
                              .remedy = suggest(pattern, names)});
}

void list_group(compile::Resources& resources, const Problem& problem, Group& group) {
  const Group& base = base_of(problem, group);
  const Case shared = group.unlisted.value();
  TestFiles files = files_of(resources, base);
  files.given = shared.run.files;
  std::vector<ListedTest> tests =
      installed_row(resources, files.framework).list(resources, problem, files);
  if (tests.empty()) {
    throw InputError(files.place, "holds no test",
                     "Add one, or correct the group's 'framework'. A file for an unknown framework "
                     "can go under 'provide', as the driver.");
  }
  for (const std::string& pattern : base.only) {
    check_pattern(pattern, tests, problem, shared.origin.line);
  }
  std::erase_if(tests, [&](const ListedTest& test) {
    return !base.only.empty() && std::ranges::none_of(base.only, [&](const auto& pattern) {
      return names_test(pattern, test);
    });
  });
  for (const Case& own : group.cases) check_pattern(own.name, tests, problem, own.origin.line);

  std::vector<Case> cases;
  std::set<std::string> taken;
  for (const ListedTest& test : tests) {
    const Case* const own = own_settings_of(test, group);
    Case& made = cases.emplace_back(own != nullptr ? *own : shared);
    made.name = case_name(test, taken);
    made.probe.subject = test.id;
    if (!made.origin.own_weight) made.weight = test.weight.value_or(1);
  }
  const bool needs_weight = group.scoring == Scoring::sum && group.points > 0;
  if (needs_weight && std::ranges::none_of(cases, [](const Case& one) { return one.weight > 0; })) {
    throw InputError(Diagnostic{.file = problem.file,
                                .line = shared.origin.line,
                                .cause = "every test of this group has weight 0",
                                .remedy = "Give one a weight, or give the group 0 points."});
  }
  group.cases = std::move(cases);
  group.unlisted.reset();
}

}  // namespace

const std::vector<FrameworkRow>& framework_table() {
  static const std::vector<FrameworkRow> table = [] {
    std::vector<FrameworkRow> rows;
    for (const auto& part : {c_frameworks(), java_frameworks(), python_frameworks()}) {
      rows.insert(rows.end(), part.begin(), part.end());
    }
    return rows;
  }();
  return table;
}

const FrameworkRow& framework_of(compile::Resources& resources, const Group& group) {
  return installed_row(resources, files_of(resources, group).framework);
}

void list_unit_tests(compile::Resources& resources, Problem& problem) {
  for (Group& group : problem.groups) {
    if (group.unlisted) list_group(resources, problem, group);
    const std::vector<fs::path>& paths = base_of(problem, group).tests;
    if (paths.empty()) continue;
    const std::string hash = resources.builder.teacher_files().provided(paths).hash();
    for (Case& test : group.cases) test.built.tests_hash = hash;
  }
}

compile::Build build_unit_tests(compile::Resources& resources, const compile::Assembly& assembly,
                                const Group& group) {
  const TestFiles files = files_of(resources, group);
  const FrameworkRow& row = installed_row(resources, files.framework);
  if (has(row.families, assembly.language->family)) return row.build(resources, assembly, files);
  return {.language = assembly.language->name,
          .message = fmt::format("the tests use {}, which cannot test {}", row.title,
                                 assembly.language->title)};
}

}  // namespace gauntlet::judge

#include "formats/native/unit_groups.hpp"

#include <algorithm>

#include "source/provided.hpp"

namespace gauntlet::formats {
namespace {

// pytest reads a conftest.py beside the tests without being asked. It joins the list, so that
// bundles and hashes have it too.
void add_conftest(const source::Sources& files, Group& group) {
  const bool is_unittest = files.mentions("TestCase") && !files.mentions("pytest");
  const bool is_pytest = group.framework ? group.framework == Framework::pytest
                                         : files.mentions("def test") && !is_unittest;
  const auto is_conftest = [](const fs::path& path) { return path.filename() == "conftest.py"; };
  if (!is_pytest || std::ranges::any_of(group.tests, is_conftest)) return;
  const fs::path first = (group.tests.front() / "").lexically_normal().parent_path();
  const fs::path beside = first.parent_path() / "conftest.py";
  if (is_there(beside)) group.tests.push_back(beside);
}

void warn_of_idle_weights(const Setting& map, const source::Sources& files, const Group& group,
                          Problem& problem) {
  const bool has_weights =
      std::ranges::any_of(group.cases, [](const Case& test) { return test.origin.own_weight; }) ||
      std::ranges::any_of(split_words("@weight @partial_credit @GradedTest"),
                          [&](const std::string& mark) { return files.mentions(mark); });
  if (!has_weights || map.find("scoring") != nullptr || group.points == 0) return;
  problem.warnings.push_back(
      map.diagnostic("these tests have weights, but the group gives all of its points or none",
                     "Add 'scoring: sum', or 'scoring: pass-fail' if that is what you mean."));
}

}  // namespace

void read_unit_group(const Setting& map, const Case& rules, Group& group,
                     const ReadingState& state) {
  Case& shared = group.unlisted.emplace(rules);
  shared.probe.kind = Probe::Kind::unit_test;
  shared.origin.line = map.line();
  state.faults.each(map, "cases", [&](const Setting& item) {
    state.keys.check_keys(item, {"name", "id", "weight", "limits", "files", "hint"});
    Case test = shared;
    state.keys.read_fields(item, test);
    test.name = item.at("name").text();
    test.origin.line = item.line();
    state.faults.with(item, "weight", [&](const Setting& value) {
      test.weight = read_amount(value);
      test.origin.own_weight = true;
    });
    if (const Setting* const id = item.find("id")) {
      test.name = read_name(item.at("name"));
      test.probe.subject = id->text();
    }
    if (std::ranges::count(group.cases, test.name, &Case::name) > 0) {
      item.fail("there is already an entry for '" + test.name + "'", "Join the two.");
    }
    if (!group.cases.empty() &&
        group.cases[0].probe.subject.empty() != test.probe.subject.empty()) {
      item.fail("some cases of this group have an 'id', and some have none", "Remove every 'id'.");
    }
    group.cases.push_back(std::move(test));
  });
  // A bundle has the whole list, because it may lack the reference that the list was made with.
  if (!group.cases.empty() && !group.cases[0].probe.subject.empty()) group.unlisted.reset();

  // A path that is not there has been reported.
  if (!std::ranges::all_of(group.tests, is_there)) return;
  state.faults.attempt([&] {
    const source::Sources files = source::read_provided(group.tests);
    if (group.unlisted) add_conftest(files, group);
    warn_of_idle_weights(map, files, group, state.problem);
  });
}

}  // namespace gauntlet::formats

#include "formats/native/derived_cases.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/native/key_reader.hpp"
#include "model/names.hpp"
#include "source/rules/rule.hpp"
#include "support/printable.hpp"

namespace gauntlet::formats {
namespace {

// Such a case runs nothing of the student's, so few of the group's rules apply to it.
Case source_case(const Setting& map, const Case& rules, std::string name, Probe probe) {
  return {.name = std::move(name),
          .limits = rules.limits,
          .origin = {.line = map.line()},
          .probe = std::move(probe),
          .hint = rules.hint};
}

void add_rule_cases(const Setting& map, const Case& rules, Probe::Kind kind, Group& group) {
  const std::string key = name_of(kind);
  for (const std::string& text : kind == Probe::Kind::forbid ? group.forbid : group.require) {
    if (!source::parse_rule(text)) {
      map.at(key).fail(
          fmt::format("'{}' is not a rule", excerpt(text, 60)),
          "Write a list such as [qsort, goto, loops, recursion, string.h, .sort, java.util.*], "
          "with a module as its bare name. "
          "'for in main' is about one function, and 'malloc or calloc' gives a choice.");
    }
    // The name may become that of a file.
    std::string name = key + "-" + replace_all(replace_all(trim(text), "/", "_"), " ", "-");
    if (std::ranges::count(group.cases, name, &Case::name) > 0) {
      map.at(key).fail(fmt::format("'{}' is here twice", excerpt(text, 60)), "Remove one.");
    }
    if (kind == Probe::Kind::require && has(group.forbid, text)) {
      map.at(key).fail(fmt::format("'{}' is also forbidden", excerpt(text, 60)), "Remove one.");
    }
    group.cases.push_back(source_case(map, rules, std::move(name), {kind, text}));
  }
}

const Group& find_base(const Setting& name, const Problem& problem) {
  std::vector<std::string> choices;
  for (const Group& group : problem.groups) {
    if (group.has_derived_cases()) continue;
    if (group.name == name.text()) return group;
    choices.push_back(group.name);
  }
  name.fail(
      fmt::format("'{}' is not an earlier group of cases or unit tests", excerpt(name.text(), 60)),
      choices.empty() ? "Put such a group before this one, and name it here."
                      : suggest(name.text(), choices));
}

// These are the cases of the base group, so the rules for running them can only be set there.
void refuse_own_rules(const Setting& map) {
  for (const std::string& key : keys_of<Case>()) {
    if (key == "hint" || map.find(key) == nullptr) continue;
    map.at(key).fail(fmt::format("'{}' has no effect in a group with 'memcheck'", key),
                     "Set it in the group that 'memcheck' names.");
  }
}

void add_memcheck_cases(const Setting& map, const Case& rules, const Problem& problem,
                        Group& group) {
  const Group& base = find_base(map.at("memcheck"), problem);
  refuse_own_rules(map);
  if (problem.checker() && problem.checker()->interactive && base.tests.empty()) {
    map.at("memcheck").fail("'memcheck' cannot run an interactive problem", "Remove the group.");
  }
  if (map.find("reveal") == nullptr) group.reveal = base.reveal;
  group.bounds = base.bounds;
  group.cases = base.cases;
  group.unlisted = base.unlisted;
  const auto put_under_memcheck = [&](Case& test) {
    test.probe.under_memcheck = true;
    if (test.origin.seed_group.empty()) test.origin.seed_group = base.name;
    if (map.find("hint") != nullptr) test.hint = rules.hint;
  };
  std::ranges::for_each(group.cases, put_under_memcheck);
  if (group.unlisted) put_under_memcheck(*group.unlisted);
}

}  // namespace

void derive_cases(const Setting& map, const Case& rules, const Problem& problem, Group& group) {
  if (!group.memcheck.empty()) return add_memcheck_cases(map, rules, problem, group);
  // The message is only about the student's own code, and is of little use unless it is shown.
  if (map.find("reveal") == nullptr) group.reveal = Reveal::cases;
  add_rule_cases(map, rules, Probe::Kind::forbid, group);
  add_rule_cases(map, rules, Probe::Kind::require, group);
  if (group.command.empty()) return;
  Case& test = group.cases.emplace_back(
      source_case(map, rules, "command", {Probe::Kind::command, group.command}));
  test.run.files = rules.run.files;
}

}  // namespace gauntlet::formats

#include "formats/native/derived_cases.hpp"

#include <algorithm>

namespace gauntlet::formats {

void derive_cases(const Setting& map, const Case& rules, const Problem& problem, Group& group) {
  const auto add = [&](std::string name, Probe probe) {
    group.cases.push_back({.name = std::move(name),
                           .limits = rules.limits,
                           .origin = {.line = map.line()},
                           .probe = std::move(probe),
                           .hint = rules.hint});
  };
  for (const std::string& name : group.forbid) add("forbid-" + name, {Probe::Kind::forbid, name});
  for (const std::string& name : group.require)
    add("require-" + name, {Probe::Kind::require, name});
  if (!group.command.empty()) add("command", {Probe::Kind::command, group.command});
  if (group.memcheck.empty()) return;

  const auto base = std::ranges::find(problem.groups, group.memcheck, &Group::name);
  if (base == problem.groups.end())
    map.at("memcheck").fail("this is not an earlier group", "Name one.");
  group.cases = base->cases;
  group.unlisted = base->unlisted;
  if (group.unlisted) group.unlisted->probe.under_memcheck = true;
  for (Case& test : group.cases) {
    test.probe.under_memcheck = true;
    test.origin.seed_group = base->name;
  }
}

}  // namespace gauntlet::formats

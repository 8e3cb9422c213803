#include "formats/native/unit_groups.hpp"

namespace gauntlet::formats {

void read_unit_group(const Setting& map, const Case& rules, Group& group,
                     const ReadingState& state) {
  Case& shared = group.unlisted.emplace(rules);
  shared.probe.kind = Probe::Kind::unit_test;
  shared.origin.line = map.line();
  state.faults.each(map, "cases", [&](const Setting& item) {
    state.keys.check_keys(item, {"name", "weight", "limits", "files", "hint"});
    Case test = shared;
    state.keys.read_fields(item, test);
    test.name = item.at("name").text();
    test.origin.line = item.line();
    state.faults.with(item, "weight", [&](const Setting& value) {
      test.weight = read_amount(value);
      test.origin.own_weight = true;
    });
    group.cases.push_back(std::move(test));
  });
}

}  // namespace gauntlet::formats

// Reads a group of unit tests from gauntlet.yaml.
#pragma once

#include "formats/native/key_reader.hpp"

namespace gauntlet::formats {

struct ReadingState {
  Problem& problem;
  KeyReader& keys;
  Diagnostics& faults;
};

// Sets `unlisted`, and adds a case for each test that has settings of its own. `rules` are those of
// the group. If the cases have ids, they are the whole list, and `unlisted` stays empty.
void read_unit_group(const Setting& map, const Case& rules, Group& group,
                     const ReadingState& state);

}  // namespace gauntlet::formats

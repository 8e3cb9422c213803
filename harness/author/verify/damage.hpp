// Ways to spoil an input or an output, to see whether a validator or a checker notices.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gauntlet::author {

struct Damage {
  std::string_view description;  // completes "the validator accepts …"
  bool never_valid;              // in any sensible problem
  // Nothing where the text has nothing to spoil in this way.
  std::optional<std::string> (*apply)(std::string_view text);
};

std::vector<Damage> input_damages();
std::vector<Damage> output_damages();

}  // namespace gauntlet::author

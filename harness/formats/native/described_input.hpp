// Checks the description under `input` while a problem file is read.
#pragma once

#include <optional>

#include "description/description.hpp"
#include "support/yaml/setting.hpp"

namespace gauntlet::formats {

// The checks do nothing if there is no description, or if it has a fault of its own. So each fault
// is reported once.
class DescribedInput {
 public:
  // Also notes in the problem where the text starts.
  void read(const Setting& text, Problem& problem);
  void check_bounds(const Group& group);
  void check_call(const Setting& place, const GeneratorCall& call, const Bounds& bounds) const;

 private:
  std::optional<description::Description> description_;
};

}  // namespace gauntlet::formats

// Checks the description under `input` while a problem file is read.
#pragma once

#include <optional>

#include "description/description.hpp"
#include "support/yaml/setting.hpp"

namespace gauntlet::formats {

// Parses a problem file. If the YAML fails in a description that lacks its '|', the fault says so.
Setting parse_settings(std::string_view text, const fs::path& file);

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

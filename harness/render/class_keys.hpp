// The `class` section of a report.
#pragma once

#include <vector>

#include "model/result.hpp"
#include "support/yaml/setting.hpp"
#include "support/yaml/writer.hpp"

namespace gauntlet::render {

void write_class(YamlWriter& yaml, const ClassRecord& course);
// Refuses a section that does not go with `results`, so that renderers may index freely.
ClassRecord read_class(const Setting& map, const std::vector<Result>& results);

}  // namespace gauntlet::render

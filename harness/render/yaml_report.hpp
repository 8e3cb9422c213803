// Reports to and from the format "gauntlet/1".
#pragma once

#include <string>
#include <string_view>

#include "model/result.hpp"
#include "support/yaml/writer.hpp"

namespace gauntlet::render {

inline constexpr std::string_view kReportFormat = "gauntlet/1";

std::string to_yaml(const Report& report);

// Both pass over keys that they do not know. Anything else amiss is an InputError.
Report load_report(const fs::path& file);
Report parse_report(std::string_view yaml, const std::string& file_name);

// For reports of other kinds that hold these values: each adds keys to the map being written.
void write_keys(YamlWriter& yaml, const Environment& environment);
void write_keys(YamlWriter& yaml, const Result& result);

}  // namespace gauntlet::render

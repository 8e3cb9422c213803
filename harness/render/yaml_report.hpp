// Writes and reads reports in the format "gauntlet/1". The keys are listed in model/result.hpp and
// model/class_record.hpp.
#pragma once

#include <string>
#include <string_view>

#include "model/result.hpp"

namespace gauntlet::render {

std::string to_yaml(const Report& report);

// Both functions skip keys that they do not know. Any other fault is an InputError. They refuse a
// class that does not match the results, so that other code can use its indexes without checks.
Report load_report(const fs::path& file);
Report parse_report(std::string_view yaml, const std::string& file_name);

}  // namespace gauntlet::render

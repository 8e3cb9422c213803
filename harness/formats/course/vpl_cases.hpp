// The statements of Moodle VPL's vpl_evaluate.cases.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/error.hpp"

namespace gauntlet::formats {

struct VplCase {
  int line = 0;
  std::string name;
  std::string input;
  std::vector<std::string> outputs;  // any of them is right
  std::optional<double> reduction;
  bool reduces_percent = false;
  std::string message;
  std::string program;
  std::vector<std::string> arguments;
  std::optional<int> exit_code;
  std::string variation;

  bool operator==(const VplCase&) const = default;
};

// Reads the text as VPL's evaluator does, and warns where that is unlikely to be what was meant.
std::vector<VplCase> parse_vpl_cases(std::string_view text, const std::string& file,
                                     std::vector<Diagnostic>& warnings);

}  // namespace gauntlet::formats

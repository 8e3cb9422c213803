// The subtasks and tests that a CMS task lists in gen/GEN, or task-maker's in gen/cases.gen.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/error.hpp"

namespace gauntlet::formats {

struct PlannedTest {
  int line = 0;
  std::string copy;       // the path of its input; or else the next two make it
  std::string generator;  // a path; it is empty for the one generator of gen/GEN
  std::vector<std::string> arguments;

  bool operator==(const PlannedTest&) const = default;
};

struct PlannedSubtask {
  int line = 0;
  std::optional<double> points;  // none for tests that are in no subtask
  std::string name;
  std::vector<std::string> includes;  // the subtasks whose tests count in this one too, or *
  std::vector<PlannedTest> tests;

  bool operator==(const PlannedSubtask&) const = default;
};

using TaskPlan = std::vector<PlannedSubtask>;

TaskPlan parse_gen(std::string_view text, const std::string& file);
TaskPlan parse_cases_gen(std::string_view text, const std::string& file);

}  // namespace gauntlet::formats

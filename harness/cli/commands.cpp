#include "cli/commands.hpp"

namespace gauntlet::cli {

std::vector<CommandLine> all_commands() {
  std::vector<CommandLine> commands;
  commands.push_back(judge_command());
  commands.push_back(generate_command());
  commands.push_back(grade_command());
  commands.push_back(merge_command());
  commands.push_back(report_command());
  commands.push_back(stress_command());
  commands.push_back(verify_command());
  commands.push_back(new_problem_command());
  commands.push_back(export_command());
  commands.push_back(ci_command());
  commands.push_back(new_course_command());
  commands.push_back(bundle_command());
  commands.push_back(pack_command());
  commands.push_back(list_command());
  commands.push_back(doctor_command());
  return commands;
}

}  // namespace gauntlet::cli

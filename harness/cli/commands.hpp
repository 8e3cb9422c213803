// The commands. Each is declared by a function in a file of the same name, and has a row in
// commands.cpp.
#pragma once

#include "cli/command_line.hpp"

namespace gauntlet::cli {

CommandLine judge_command();
CommandLine generate_command();
CommandLine grade_command();
CommandLine merge_command();
CommandLine report_command();
CommandLine stress_command();
CommandLine verify_command();
CommandLine new_problem_command();
CommandLine export_command();
CommandLine ci_command();
CommandLine new_course_command();
CommandLine bundle_command();
CommandLine pack_command();
CommandLine list_command();
CommandLine doctor_command();

}  // namespace gauntlet::cli

// The commands. Each is declared by a function in a file of the same name, and has a row in
// all_commands.
#pragma once

#include "cli/command_line.hpp"

namespace gauntlet::cli {

CommandLine judge_command();
CommandLine generate_command();
CommandLine handout_command();
CommandLine check_command();
CommandLine grade_command();
CommandLine merge_command();
CommandLine report_command();
CommandLine stress_command();
CommandLine verify_command();
CommandLine new_problem_command();
CommandLine new_example_command();
CommandLine export_command();
CommandLine ci_command();
CommandLine new_course_command();
CommandLine bundle_command();
CommandLine pack_command();
CommandLine list_command();
CommandLine doctor_command();

// Every command, in the order of the help.
inline std::vector<CommandLine> all_commands() {
  return {judge_command(),  generate_command(),    handout_command(),     check_command(),
          grade_command(),  merge_command(),       report_command(),      stress_command(),
          verify_command(), new_problem_command(), new_example_command(), export_command(),
          ci_command(),     new_course_command(),  bundle_command(),      pack_command(),
          list_command(),   doctor_command()};
}

}  // namespace gauntlet::cli

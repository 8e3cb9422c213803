#include "compile/program.hpp"

#include <algorithm>
#include <cmath>

#include "support/text.hpp"

namespace gauntlet::compile {
namespace {

constexpr int kShellProcesses = 64;
constexpr std::int64_t kProjectFolderBytes = std::int64_t{512} << 20;

std::string fill_in_memory(std::string word, double limit_mib, double allowance_mib) {
  if (!contains(word, "_mib}")) return word;
  const auto whole = [](double mebibytes) { return format_number(std::ceil(mebibytes), 0); };
  word = replace_all(word, "{memory_mib}", whole(limit_mib));
  // Half of the allowance is for the collector's slack, and half for the runtime itself.
  word = replace_all(word, "{heap_mib}", whole(limit_mib + allowance_mib / 2));
  return replace_all(word, "{stack_mib}", whole(std::min(limit_mib, 1024.0)));
}

// The file that is started, or that the interpreter is given. It is empty for Java.
std::string entry_of(const Program& program) {
  const auto is_own = [](const std::string& word) { return word.starts_with("{program}/"); };
  const auto found = std::find_if(program.arguments.rbegin(), program.arguments.rend(), is_own);
  return found != program.arguments.rend() ? *found : "";
}

}  // namespace

exec::Command command_for(const Program& program, const Limits& limits) {
  exec::Command command{
      .program_folder = program.folder, .readable = program.readable, .files = program.files};
  for (const std::string& word : program.arguments) {
    command.arguments.push_back(
        fill_in_memory(word, limits.memory_mib, program.memory_allowance_mib));
  }
  for (const std::string& word : program.environment) {
    command.environment.push_back(
        fill_in_memory(word, limits.memory_mib, program.memory_allowance_mib));
  }
  // No real limit comes near this, and it keeps the conversions below in range.
  const auto bounded = [](double value) { return std::min(value, 1e9); };
  exec::RunLimits& run = command.limits;
  const double factor = limits.time_factors ? program.time_factor : 1;
  run.cpu_seconds = bounded(limits.time_seconds * factor * program.time_share);
  // The wall time is generous, because hosted runners may give a program half a core.
  run.wall_seconds = 3 * run.cpu_seconds + 1;
  run.memory_kib = std::llround(bounded(limits.memory_mib + program.memory_allowance_mib) * 1024);
  run.output_bytes = std::llround(bounded(limits.output_mib) * kMebibyte);
  run.processes = std::max(limits.processes, program.needs_processes ? kShellProcesses : 1);
  if (program.is_project) run.scratch_bytes = kProjectFolderBytes;
  return command;
}

void add_invocation(exec::Command& command, const Invocation& run, const Content& input) {
  command.arguments.insert(command.arguments.end(), run.arguments.begin(), run.arguments.end());
  for (const auto& [name, content] : run.files) command.files[name] = content;
  (run.file_io.input.empty() ? command.input : command.files[run.file_io.input]) = input;
  if (!run.shell_line.empty()) add_shell_line(command, run.shell_line);
}

void add_shell_line(exec::Command& command, const std::string& line) {
  // The shell gets the program's words as its own arguments, so it never reads them as code.
  const std::string code = exec::as_literal(replace_all(line, "{program}", "\"$@\""));
  command.arguments.insert(command.arguments.begin(), {"/bin/bash", "-c", code, kShellLineName});
  command.limits.processes = std::max(command.limits.processes, kShellProcesses);
}

std::string usual_name(const Program& program, const Invocation& run) {
  const std::string ending = fs::path(entry_of(program)).extension();
  return ending.empty() ? "./" + run.name : run.name + ending;
}

std::string with_usual_name(std::string_view printed, const Program& program, const Invocation& run,
                            const exec::RunFacts& facts) {
  const std::string entry = entry_of(program);
  if (entry.empty() || run.name.empty()) return std::string(printed);
  const std::string path = replace_all(entry, "{program}", facts.program_path);
  return replace_all(printed, exec::restore_literals(path), usual_name(program, run));
}

}  // namespace gauntlet::compile

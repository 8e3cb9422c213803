// Runs a group's `command` on the student's source, in the sandbox.
#include <fmt/core.h>

#include <algorithm>
#include <csignal>

#include "compile/assembly/whose_fault.hpp"
#include "compile/trusted_run.hpp"
#include "judge/evidence/evidence.hpp"
#include "judge/evidence/written_code.hpp"
#include "support/hash.hpp"
#include "support/printable.hpp"

namespace gauntlet::judge {
namespace {

constexpr std::size_t kLongestLinterMessage = 4000;

// A file's name as one word for the shell, which no program takes for an option.
std::string as_shell_operand(const std::string& name) {
  const auto is_plain = [](char c) {
    return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
  };
  const std::string path = is_plain(name.front()) && !contains(name, "=") ? name : "./" + name;
  const bool needs_no_quotes =
      std::ranges::all_of(path, [&](char c) { return is_plain(c) || contains("./-", {&c, 1}); });
  return needs_no_quotes ? path : "'" + replace_all(path, "'", "'\\''") + "'";
}

// What the shell or Python says when the command cannot start. The shell's name is a secret, so a
// line that the linter quotes from the student cannot look like one of the shell's.
std::string complaint_in(const std::string& output, const std::string& shell_name) {
  for (const std::string& line : split_lines(output)) {
    if (line.starts_with(shell_name)) return "sh" + line.substr(shell_name.size());
    if (line.starts_with("/usr/") && contains(line, ": No module named ")) return line;
  }
  return "";
}

}  // namespace

compile::Build build_for_command(compile::Resources& resources, const compile::Assembly& assembly) {
  if (source::is_executable(assembly.own)) {
    throw LastingMachineError(
        "'command' needs source code, and this is an executable. Grade it yourself, or refuse it "
        "with the problem's 'languages'.");
  }
  // Only code is handed over, so the student's own settings for a linter are not.
  source::Sources own = assembly.own;
  if (assembly.language != nullptr) {
    own = written_code(resources, assembly);
  } else if (own.files.contains(own.main)) {
    own.files = {{own.main, assembly.own.files.at(own.main)}};
  }
  if (own.files.empty()) return {.message = "none of the files is your own work"};

  compile::Program program{.joint = std::make_shared<const compile::Assembly>(assembly)};
  for (const auto& [name, text] : assembly.provided.files) {
    program.files[name] = Content::of_text(text);
  }
  for (const auto& [name, text] : own.files) {
    program.files[name] = Content::of_text(text);
    program.arguments.push_back(as_shell_operand(name));
  }
  program.key = Key().add("command").add(own.hash()).add(assembly.provided.hash()).hex();
  return {.program = std::move(program)};
}

Attempt attempt_command(const CaseJob& job) {
  const std::string shell_name = "sh-" + random_token();
  const std::string line =
      replace_all(job.test.probe.subject, "{sources}", join(job.program.arguments, " "));
  exec::Command command = compile::trusted_command(
      {.arguments = {"/bin/sh", "-c", exec::as_literal("exec 2>&1\n" + line), shell_name},
       // Otherwise `python3 -m pylint` would run a student's pylint.py.
       .environment = {"PYTHONSAFEPATH=1"},
       .needs_processes = true,
       .files = job.program.files});
  for (const auto& [name, content] : job.test.run.files) command.files[name] = content;

  const auto run = job.context.executor.start(command);
  std::string output = read_all(*run, kMebibyte);
  const exec::RunFacts facts = run->finish();
  compile::check_machine(facts);
  output += facts.error_output;
  // Shells use the codes from 126 on for a program that is missing, or that a signal ended.
  const bool has_decided = facts.ending == exec::Ending::exited && facts.code != 126 &&
                           facts.code != 127 && (facts.code <= 128 || facts.code > 128 + SIGSYS);
  const std::string complaint = complaint_in(output, shell_name);
  if (!complaint.empty() || !has_decided) {
    throw LastingMachineError(fmt::format(
        "the command of this group did not work: {}. Correct it, or install its program below "
        "/usr.",
        complaint.empty() ? "it " + exec::describe_ending(facts, command.limits) : complaint));
  }
  if (facts.code == 0) return {};
  output = compile::without_teachers_lines(output, *job.program.joint);
  return {.assessment = {Verdict::WA, 0,
                         trim(output).empty()
                             ? "the check " + exec::describe_ending(facts, command.limits)
                             : excerpt(trim(output), kLongestLinterMessage)}};
}

}  // namespace gauntlet::judge

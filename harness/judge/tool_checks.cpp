#include "judge/tool_checks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <csignal>

#include "judge/cases/given_data.hpp"
#include "judge/compare/compare.hpp"
#include "support/printable.hpp"

namespace gauntlet::judge {
namespace {

Assessment wrong_answer(Mismatch mismatch) {
  return {Verdict::WA, 0, std::move(mismatch.message), std::move(mismatch.difference)};
}

std::optional<Mismatch> check_written(const CaseJob& job, const std::string& name,
                                      const std::string& written, const Content& wanted) {
  const std::string bytes = wanted.read();
  if (written == bytes) return std::nullopt;
  const Content cleaned = cleaned_data(job.context.store, wanted, false).first;
  if (is_binary(without_bom(cleaned.read()))) {
    const auto same = std::ranges::mismatch(written, bytes).in1 - written.begin();
    return Mismatch{
        .message = fmt::format("{}, byte {}: the data is not as in the answer", name, same + 1)};
  }
  Comparison rules = job.test.check.comparison;
  // A file holds no prompts.
  if (rules.mode == CompareMode::ending || rules.mode == CompareMode::vpl) {
    rules.mode = CompareMode::lines;
  }
  TextSource source(written);
  auto mismatch = compare(source, cleaned, rules);
  if (mismatch) mismatch->message = name + ", " + mismatch->message;
  return mismatch;
}

}  // namespace

Assessment check_errors_and_files(const CaseJob& job, const exec::Run& run,
                                  const exec::RunFacts& facts) {
  const Case& test = job.test;
  if (test.want.errors) {
    const std::string printed =
        compile::with_usual_name(facts.error_output, job.program, test.run, facts);
    // Every text ends with nothing, so silence is asked for in the default mode.
    const bool wants_silence = test.want.errors->equals == "";
    auto mismatch =
        check_text(printed, *test.want.errors, wants_silence ? Comparison{} : test.check.comparison,
                   "standard error");
    if (mismatch) return wrong_answer(std::move(*mismatch));
  }
  for (const auto& [name, wanted] : test.want.writes) {
    const auto written = run.read_file(name, exec::RunLimits{}.scratch_bytes);
    if (!written) return {Verdict::WA, 0, "the program did not write the file " + name};
    if (auto mismatch = check_written(job, name, *written, wanted)) {
      return wrong_answer(std::move(*mismatch));
    }
  }
  return {};
}

exec::RunFacts without_shell(exec::RunFacts facts, const Case& test) {
  const std::string& line = test.run.shell_line;
  if (line.empty()) return facts;
  constexpr std::string_view kNotFound = ": command not found";
  for (std::string_view said : split_lines(facts.error_output)) {
    if (!said.starts_with(compile::kShellLineName + std::string(": line ")) ||
        !said.ends_with(kNotFound)) {
      continue;
    }
    said.remove_suffix(kNotFound.size());
    const std::string command(said.substr(said.rfind(' ') + 1));
    if (!contains(line, command)) continue;
    throw LastingMachineError(
        fmt::format("the case's 'run' needs '{}', which is not installed", excerpt(command, 100)));
  }
  for (const int signal : {SIGSEGV, SIGABRT, SIGFPE, SIGBUS, SIGILL}) {
    if (!facts.exited_with(128 + signal) || test.want.exit.code == facts.code) continue;
    facts.ending = exec::Ending::signalled;
    facts.code = signal;
  }
  return facts;
}

}  // namespace gauntlet::judge

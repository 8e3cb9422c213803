// Runs one unit test in a process of its own. unit/unit_tests.hpp describes what the runner does.
#include <fcntl.h>

#include "compile/trusted_run.hpp"
#include "judge/attempt.hpp"
#include "judge/unit/reports.hpp"
#include "judge/unit/unit_tests.hpp"
#include "support/hash.hpp"
#include "support/printable.hpp"

namespace gauntlet::judge {
namespace {

void keep_printed_text(exec::Run& run, const fs::path& path) {
  fs::create_directories(path.parent_path());
  const Fd copy = open_file(path, O_WRONLY | O_CREAT | O_TRUNC);
  for_each_chunk(run, [&](std::string_view chunk) { write_all(copy.get(), chunk); });
}

// Returns what the runner reported, if it did.
std::optional<TestOutcome> run_unit_test(const CaseJob& job, double overtime, Attempt& attempt) {
  constexpr std::size_t kLongestReport = 4000;
  exec::Command command = compile::command_for(job.program, job.test.limits);
  compile::add_invocation(command, {.files = job.test.run.files}, {});
  const std::string secret = random_token() + "\n";
  command.files[kUnitRequestFile] = Content::of_text(secret + job.test.probe.subject);
  command.limits.cpu_seconds += job.program.start_seconds;
  command.limits.wall_seconds += 3 * job.program.start_seconds;
  attempt.limits = command.limits;
  command.limits.cpu_seconds *= overtime;

  const auto run = job.context.executor.start(command);
  if (!job.keep_output.empty()) keep_printed_text(*run, job.keep_output);
  attempt.facts = run->finish();
  const std::string report = run->read_file(kUnitReportFile, kLongestReport).value_or("");
  if (job.after_run) job.after_run(*run);
  return report.starts_with(secret) ? read_outcome(report.substr(secret.size())) : std::nullopt;
}

}  // namespace

Attempt attempt_unit_test(const CaseJob& job, double overtime) {
  Attempt attempt;
  std::optional<TestOutcome> outcome = run_unit_test(job, overtime, attempt);
  if (outcome && outcome->verdict == Verdict::TLE) {
    // A test's own timeout goes by the clock, so other work on the machine may have set it off.
    const auto solitude = job.context.executor.alone();
    outcome = run_unit_test(job, overtime, attempt);
  }
  const auto bad_ending = assess_ending(job.program, attempt.facts, attempt.limits);
  if (outcome && (outcome->verdict != Verdict::AC || !bad_ending)) {
    attempt.assessment = {outcome->verdict, outcome->credit, outcome->message};
  } else {
    attempt.assessment =
        bad_ending.value_or(Assessment{Verdict::RTE, 0, "the program ended before the test did"});
  }
  if (attempt.assessment.verdict != Verdict::AC) {
    compile::check_machine(attempt.facts);
    compile::check_inherited_limits(attempt.facts, attempt.limits);
  }
  return attempt;
}

}  // namespace gauntlet::judge

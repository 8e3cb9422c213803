// Runs one unit test in a process of its own. unit/unit_tests.hpp describes what the runner does.
#include "compile/trusted_run.hpp"
#include "judge/attempt.hpp"
#include "judge/unit/unit_tests.hpp"
#include "support/hash.hpp"
#include "support/printable.hpp"

namespace gauntlet::judge {

Attempt attempt_unit_test(const CaseJob& job, double overtime) {
  constexpr std::size_t kLongestReport = 4000;
  exec::Command command = compile::command_for(job.program, job.test.limits);
  compile::add_invocation(command, {.files = job.test.run.files}, {});
  const std::string secret = random_token();
  command.files[kUnitRequestFile] = Content::of_text(secret + "\n" + job.test.probe.subject);
  Attempt attempt{.limits = command.limits};
  command.limits.cpu_seconds *= overtime;

  std::string report;
  {
    const auto run = job.context.executor.start(command);
    attempt.facts = run->finish();
    report = run->read_file(kUnitReportFile, kLongestReport).value_or("");
    if (job.after_run) job.after_run(*run);
  }
  const std::string failed = secret + "\nfailed\n";
  const auto bad_ending = assess_ending(job.program, attempt.facts, attempt.limits);
  if (report.starts_with(failed)) {
    attempt.assessment = {Verdict::WA, 0, std::string(trim(report.substr(failed.size())))};
  } else if (bad_ending) {
    attempt.assessment = *bad_ending;
  } else if (!report.starts_with(secret + "\npassed\n")) {
    attempt.assessment = {Verdict::RTE, 0, "the program ended before the test did"};
  }
  if (attempt.assessment.verdict != Verdict::AC) {
    compile::check_machine(attempt.facts);
    compile::check_inherited_limits(attempt.facts, attempt.limits);
  }
  return attempt;
}

}  // namespace gauntlet::judge

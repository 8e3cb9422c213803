// Decides which run of a case counts, so that neither noise nor the machine sets a verdict.
#include <csignal>

#include "compile/assembly/whose_fault.hpp"
#include "compile/trusted_run.hpp"
#include "judge/attempt.hpp"
#include "judge/cases/given_data.hpp"
#include "judge/variation.hpp"

#include "support/printable.hpp"

namespace gauntlet::judge {
namespace {

// These three are multiples of the CPU limit. Other work on the same core can make a program half
// as slow again, so a first run may go on up to that point.
constexpr double kNearLimit = 0.9;
constexpr double kFirstOvertime = 1.5;
constexpr double kRepeatOvertime = 1.1;
constexpr int kMostRepeats = 2;

bool is_timed_out(const Attempt& attempt) { return attempt.assessment.verdict == Verdict::TLE; }

// Whether a quieter machine might have given another verdict.
bool is_borderline(const Attempt& attempt) {
  const exec::RunFacts& facts = attempt.facts;
  if (facts.ending == exec::Ending::wall_limit) {
    return facts.waiting_seconds > facts.wall_seconds / 20;
  }
  if (facts.ending == exec::Ending::cpu_limit) return false;
  return (is_timed_out(attempt) || attempt.assessment.verdict == Verdict::AC) &&
         facts.cpu_seconds >= kNearLimit * attempt.limits.cpu_seconds;
}

// A run that a signal from outside may have ended is repeated. A program that raises the signal
// itself does so every time.
Attempt undisturbed_attempt(const CaseJob& job, double overtime) {
  Attempt attempt;
  compile::with_retries([&] {
    attempt = attempt_case(job, overtime);
    for (int again = 0; again < kMostRepeats && compile::ended_by_outside_signal(attempt.facts);
         ++again) {
      attempt = attempt_case(job, overtime);
    }
  });
  return attempt;
}

// Repeats a borderline run while nothing else runs. A run within the limit is never replaced by one
// that is not.
void repeat_alone(const CaseJob& job, Attempt& counted) {
  const auto solitude = job.context.executor.alone();
  for (int repeats = 0; repeats < kMostRepeats; ++repeats) {
    Attempt again = undisturbed_attempt(job, kRepeatOvertime);
    if (job.on_variation && show_variation({.verdict = counted.assessment.verdict},
                                           {.verdict = again.assessment.verdict})) {
      job.on_variation();
    }
    const bool worth_another = is_borderline(again);
    if (!is_timed_out(again) ||
        (is_timed_out(counted) && counted.facts.ending == exec::Ending::wall_limit)) {
      counted = std::move(again);
    }
    if (!is_timed_out(counted) || !worth_another) return;
  }
}

// Keeps the start and the end of a long text. A traceback says the most in its last lines, and
// debug output in its first.
std::string both_ends(const std::string& text) {
  constexpr std::size_t kEachEnd = 1000;
  if (text.size() <= 2 * kEachEnd) return text;
  return excerpt(text, kEachEnd) + "\n…" + text.substr(text.size() - kEachEnd);
}

void add_error_output(const CaseJob& job, const exec::RunFacts& facts, CaseResult& result) {
  const compile::Program& program = job.program;
  const std::string& printed = facts.error_output;
  std::string shown =
      program.joint ? compile::without_teachers_lines(printed, *program.joint) : printed;
  if (may_print_own_path(job.test)) {
    shown = compile::with_usual_name(shown, program, job.test.run, facts);
  }
  result.error_output = both_ends(shown);
  if (!program.joint || result.verdict != Verdict::RTE) return;
  const std::string missing = compile::explain_missing_names(printed, *program.joint);
  if (!missing.empty()) result.message += ". " + missing;
}

// Whether the program may have read past the end of its input. At a keyboard every line has a line
// end, so beginners read until they see one.
bool may_have_read_on(const exec::RunFacts& facts) {
  return has(std::vector{exec::Ending::cpu_limit, exec::Ending::memory_limit,
                         exec::Ending::output_limit},
             facts.ending) ||
         (facts.ending == exec::Ending::signalled && facts.code == SIGSEGV);
}

bool ends_within_a_line(const Content& input) {
  char last = '\n';
  for_each_chunk(*input.open(), [&](std::string_view chunk) { last = chunk.back(); });
  return last != '\n';
}

}  // namespace

CaseResult settle_case(const CaseJob& job, std::string* output_start) {
  CaseResult result{.name = job.test.name};
  try {
    Attempt counted = undisturbed_attempt(job, kFirstOvertime);
    result.repeated_alone = is_borderline(counted);
    if (result.repeated_alone) repeat_alone(job, counted);
    check_unchanged(job.test);

    result.verdict = counted.assessment.verdict;
    result.credit = counted.assessment.credit;
    result.message = std::move(counted.assessment.message);
    if (may_have_read_on(counted.facts) && ends_within_a_line(job.test.run.input)) {
      result.message += "; the input has no newline at its end";
    }
    result.judge_message = std::move(counted.assessment.judge_message);
    result.difference = std::move(counted.assessment.difference);
    result.cpu_ms = counted.facts.cpu_seconds * 1000;
    result.wall_ms = counted.facts.wall_seconds * 1000;
    result.memory_kib = counted.facts.memory_kib;
    result.approximate = counted.facts.approximate;
    if (result.verdict != Verdict::AC) {
      add_error_output(job, counted.facts, result);
    }
    if (output_start != nullptr) *output_start = std::move(counted.output_start);
  } catch (const std::exception& error) {
    result = {.name = job.test.name, .verdict = Verdict::JE, .message = error.what()};
  }
  return result;
}

}  // namespace gauntlet::judge

// A case under `memcheck` runs twice. The usual build shows whether it passes, under the case's own
// limits. Then valgrind looks for faults, with as much time and memory as it is likely to need.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "judge/evidence/evidence.hpp"
#include "judge/evidence/memory_faults.hpp"
#include "support/printable.hpp"

namespace gauntlet::judge {
namespace {

// valgrind gets a fixed amount for itself, and a multiple of what the usual run needed. Code
// without optimisation can be 10 times as slow, and valgrind makes it another 50 times as slow.
constexpr double kValgrindSeconds = 30;
constexpr double kValgrindSlowdown = 500;
constexpr double kMostValgrindSeconds = 1800;
constexpr double kValgrindMebibytes = 1024;
constexpr double kValgrindGrowth = 12;
constexpr std::size_t kLongestValgrindLog = 64 * kMebibyte;

struct CheckedRun {
  Attempt attempt;
  std::vector<MemoryFault> faults;
  std::size_t logs = 0;
  bool is_complete = true;
};

Case with_room_for_valgrind(Case test, const exec::RunFacts& usual) {
  test.limits.time_seconds =
      std::min(kValgrindSeconds + kValgrindSlowdown * usual.cpu_seconds, kMostValgrindSeconds);
  test.limits.memory_mib =
      kValgrindMebibytes + kValgrindGrowth * static_cast<double>(usual.memory_kib) / 1024;
  return test;
}

CheckedRun run_checked(const Context& context, const compile::Program& program, const Case& test) {
  CheckedRun checked;
  CaseJob job{context, program, test};
  job.after_run = [&](const exec::Run& run) {
    std::error_code unreadable;
    const std::set<fs::path> files(fs::directory_iterator(run.scratch(), unreadable), {});
    for (const fs::path& file : files) {
      if (!file.filename().native().starts_with(kValgrindLogPrefix)) continue;
      ValgrindLog log =
          read_valgrind_log(run.read_file(file.filename(), kLongestValgrindLog).value_or(""));
      ++checked.logs;
      checked.is_complete &= log.is_complete;
      std::ranges::copy_if(log.faults, std::back_inserter(checked.faults), is_real_fault);
    }
  };
  checked.attempt = attempt_probe(job, 1);
  return checked;
}

// A fault without a line of the student's can still be theirs, as when they must free a list that
// the driver has made. It counts only if the reference does without it.
void drop_teachers_faults(const CaseJob& job, const Case& test, std::vector<MemoryFault>& faults) {
  const auto is_students = [&](const MemoryFault& fault) {
    return involves_student(fault, *job.program.joint);
  };
  if (std::ranges::all_of(faults, is_students)) return;
  std::optional<std::set<std::string>> teachers;
  if (job.program.reference) {
    const CheckedRun right = run_checked(job.context, *job.program.reference, test);
    if (right.logs > 0 && right.is_complete) teachers.emplace();
    for (const MemoryFault& fault : right.faults) {
      if (teachers) teachers->insert(signature_of(fault));
    }
  }
  std::erase_if(faults, [&](const MemoryFault& fault) {
    return !is_students(fault) && (!teachers || teachers->contains(signature_of(fault)));
  });
}

// Without a fault, only a run that valgrind saw through to a right end shows that there is none.
void require_whole_run(const CheckedRun& checked) {
  const Assessment& assessment = checked.attempt.assessment;
  if (assessment.verdict == Verdict::AC && checked.logs > 0 && checked.is_complete) return;
  throw LastingMachineError(fmt::format(
      "the case passes, but valgrind could not check it: {}. Run valgrind on the program "
      "yourself, or give 'memcheck' a group with smaller cases.\n{}",
      assessment.verdict == Verdict::AC ? "its log is missing or cut off" : assessment.message,
      excerpt(checked.attempt.facts.error_output, 1000)));
}

}  // namespace

Attempt attempt_under_memcheck(const CaseJob& job, double overtime) {
  if (!job.program.unchecked) return attempt_probe(job, overtime);
  Attempt attempt = attempt_probe(
      {job.context, *job.program.unchecked, job.test, job.keep_output, job.wants_start}, overtime);
  Assessment& assessment = attempt.assessment;
  const bool passed = assessment.verdict == Verdict::AC;
  // After a wrong answer or a crash, valgrind can often name the line that caused it.
  if (!passed && assessment.verdict != Verdict::WA && assessment.verdict != Verdict::RTE) {
    return attempt;
  }

  const Case roomy = with_room_for_valgrind(job.test, attempt.facts);
  CheckedRun checked = run_checked(job.context, job.program, roomy);
  // A program that ends too early has had no chance to free its memory.
  if (!passed || checked.attempt.assessment.verdict != Verdict::AC) {
    std::erase_if(checked.faults, std::mem_fn(&MemoryFault::is_leak));
  }
  drop_teachers_faults(job, roomy, checked.faults);
  if (checked.faults.empty()) {
    if (passed) require_whole_run(checked);
    return attempt;
  }
  const std::string found = describe_faults(checked.faults, *job.program.joint);
  if (passed) {
    assessment = {Verdict::WA, 0, found};
  } else {
    assessment.message += "\n" + found;
  }
  return attempt;
}

}  // namespace gauntlet::judge

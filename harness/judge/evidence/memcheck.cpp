// A case under `memcheck` runs twice. The usual build shows whether it passes, under the case's own
// limits. Then valgrind looks for faults, with as much time and memory as it is likely to need.
#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <optional>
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
  std::size_t complete_logs = 0;

  bool is_whole() const {
    return attempt.assessment.verdict == Verdict::AC && logs > 0 && complete_logs == logs;
  }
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
      checked.complete_logs += log.is_complete ? 1 : 0;
      std::ranges::copy_if(log.faults, std::back_inserter(checked.faults), is_real_fault);
    }
  };
  checked.attempt = attempt_probe(job, 1);
  return checked;
}

// The signatures of the faults that the case has even with the reference, if that can be known.
std::optional<std::set<std::string>> faults_of_reference(const CaseJob& job, const Case& test) {
  if (!job.program.reference) return std::nullopt;
  const compile::Program& reference = *job.program.reference;
  const CheckedRun checked = run_checked(job.context, reference, test);
  if (!checked.is_whole()) return std::nullopt;
  std::set<std::string> signatures;
  for (const MemoryFault& fault : checked.faults) {
    signatures.insert(signature_of(fault, *reference.joint));
  }
  return signatures;
}

// A fault in the teacher's code can still be the student's, as when they must free a list that the
// driver has made. It is theirs if the reference does without it.
void drop_teachers_faults(const CaseJob& job, const Case& test, std::vector<MemoryFault>& faults) {
  const compile::Assembly& assembly = *job.program.joint;
  const auto is_students = [&](const MemoryFault& fault) {
    return blame_for(fault, assembly) == Blame::student;
  };
  if (std::ranges::all_of(faults, is_students)) return;
  const auto teachers = faults_of_reference(job, test);
  std::erase_if(faults, [&](const MemoryFault& fault) {
    if (!teachers) return blame_for(fault, assembly) == Blame::likely_teacher;
    return !is_students(fault) && teachers->contains(signature_of(fault, assembly));
  });
}

// Without a fault, only a run that valgrind saw through to a right end shows that there is none.
void require_whole_run(const CheckedRun& checked) {
  const Assessment& assessment = checked.attempt.assessment;
  if (checked.is_whole()) return;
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

// What judging found. Strings hold raw bytes; whatever shows them makes them printable.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/class_record.hpp"
#include "model/problem.hpp"
#include "model/verdict.hpp"

namespace gauntlet::inline model {

// The first place where the output is wrong, with a bounded excerpt of each side's line.
struct Difference {
  std::int64_t line = 0;                // of the output, from 1
  std::optional<std::string> expected;  // nothing where the answer has ended
  std::optional<std::string> actual;    // nothing where the output has ended
};

struct CaseResult {
  std::string name;
  Verdict verdict = Verdict::SKIPPED;
  double credit = 0;  // from 0 to 1; in between only where a checker gives partial marks
  double cpu_ms = 0;
  double wall_ms = 0;
  std::int64_t memory_kib = 0;
  std::string message;  // may quote the output or the answer
  std::optional<Difference> difference;
  std::string error_output;  // an excerpt of standard error, for a failed case
  std::string input;         // an excerpt, for a failed case of a group that reveals its cases
  bool repeated_alone = false;
  bool approximate = false;   // time and memory were summed over several processes
  std::string judge_message;  // for teachers only, where a checker has another for students
};

struct GroupResult {
  std::string name;
  Verdict verdict = Verdict::SKIPPED;
  std::optional<double> score;  // nothing under JE
  double max_score = 0;
  Reveal reveal = Reveal::verdicts;
  std::string message;  // why it was skipped
  std::vector<CaseResult> cases;
};

struct Counterexample {
  std::string input;
  std::string expected;
  std::string actual;
  Verdict verdict = Verdict::WA;
  std::string message;
  std::string picture;  // what the problem's picture program drew, if it has one
};

// How a course's rules turned the judge's score into the result's `score`.
struct Grading {
  std::optional<double> raw_score;
  std::string submitted;
  std::string lateness;  // "2 days late: 20% off"
  double late_percent = 0;
  double penalty = 0;           // in points
  std::string override_reason;  // where the teacher set the score
  bool unsettled = false;       // MISSING, but one of the student's files may be meant for it
  bool kept = false;            // from an earlier run, because the judge failed in this one
  std::string first_failure;    // names a hidden case, so it is for the teacher alone
  std::optional<Counterexample> challenge;  // breaks a program that got full marks
};

struct Result {
  std::string student;  // only when grading a class
  std::string submission;
  std::string problem;
  std::string language;
  Verdict verdict = Verdict::JE;
  std::optional<double> score;  // nothing under JE
  double max_score = 0;
  std::string message;  // explains CE, JE or MISSING
  std::string compiler_output;
  std::vector<std::string> notes;
  std::string source_hash;
  std::string cases_hash;
  std::optional<std::string> seed;  // the teacher's secret: never shown to a student
  double time_limit_seconds = 0;    // both after the language's allowance
  double memory_limit_mib = 0;
  std::vector<GroupResult> groups;
  std::optional<std::int64_t> runs;  // inputs tried by a stress test
  std::optional<Counterexample> counterexample;
  std::string diagnosis;
  std::optional<Grading> grading;
};

struct Environment {
  std::string version;
  std::string isolation;
};

struct Report {
  Environment environment;
  std::vector<Result> results;
  std::optional<ClassRecord> course;  // only when grading a class
};

// The results of the student at this index of `course`, in the order of its problems.
inline std::span<const Result> results_of(const Report& report, const ClassRecord& course,
                                          std::size_t student) {
  const std::size_t count = course.problems.size();
  return std::span(report.results).subspan(student * count, count);
}

}  // namespace gauntlet::inline model

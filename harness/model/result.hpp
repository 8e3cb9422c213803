// What judging found. Strings hold raw bytes; whatever shows them makes them printable.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/problem.hpp"
#include "model/verdict.hpp"

namespace gauntlet {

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
  bool approximate = false;  // time and memory were summed over several processes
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
};

struct Environment {
  std::string version;
  std::string isolation;
};

struct Report {
  Environment environment;
  std::vector<Result> results;
};

}  // namespace gauntlet

// The records of what judging found, which are also the keys of a report.
//
// To add a key, add a member to the struct and a line to the list below it. The list drives the
// YAML report in both directions, the cache and the student's view (see support/fields.hpp).
// Strings hold raw bytes, so code that shows them must make them printable.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/class_record.hpp"
#include "model/fix.hpp"
#include "model/grade.hpp"
#include "model/problem.hpp"
#include "model/verdict.hpp"
#include "model/visibility.hpp"

namespace gauntlet::inline model {

// The first place where the output is wrong, with a short excerpt of each side's line.
struct Difference {
  std::int64_t line = 0;                // The line of the output, counted from 1.
  std::optional<std::string> expected;  // This is empty where the answer has ended.
  std::optional<std::string> actual;    // This is empty where the output has ended.
};

void fields(auto& visit, Difference& difference) {
  visit("line", difference.line, kRequired, kShown);
  visit("expected", difference.expected, kIfSet, kShown);
  visit("actual", difference.actual, kIfSet, kShown);
}

// The start of a file that a case put into the working folder.
struct GivenFile {
  std::string name;
  std::string text;
};

void fields(auto& visit, GivenFile& file) {
  visit("name", file.name, kRequired, kShown);
  visit("text", file.text, kAlways, kShown);
}

// The start of all that a case gave to a program, expected of it and got from it. Only the teacher
// sees this, for hidden cases too.
struct Transcript {
  std::string command;
  std::vector<GivenFile> files;
  std::string input;
  std::string expected;
  std::string actual;
};

void fields(auto& visit, Transcript& transcript) {
  visit("command", transcript.command);
  visit("files", transcript.files);
  visit("input", transcript.input);
  visit("expected", transcript.expected);
  visit("actual", transcript.actual);
}

// How a program did on one case.
struct CaseResult {
  std::string name;
  Verdict verdict = Verdict::SKIPPED;
  double credit = 0;  // From 0 to 1. Only a checker that gives partial marks sets other values.
  double cpu_ms = 0;
  double wall_ms = 0;
  std::int64_t memory_kib = 0;
  std::string message;  // It may quote the output or the answer.
  std::optional<Difference> difference;
  std::string error_output;     // An excerpt of standard error, if the case failed.
  std::string input;            // An excerpt, if the case failed and its group reveals its cases.
  bool repeated_alone = false;  // The case was run again while no other case was running.
  bool approximate = false;     // Time and memory were summed over several processes.
  std::string judge_message;    // The checker's message for teachers, if students get another.
  std::string hint;             // The teacher's advice, if the case failed.
  // Like `input`, these two are set if the case failed and its group reveals its cases.
  std::string command;  // How the program was started, if it had arguments or a shell line.
  std::vector<GivenFile> files;
  std::optional<Transcript> transcript;  // This is set only when a class is graded.
  // The case passed in a JVM or an interpreter that ran other cases too. Its times leave out the
  // start of that runtime, and its memory is the peak of all those cases.
  bool shared_runtime = false;
};

// This is false for a case that was skipped, or whose figures are hidden from a student.
inline bool was_measured(const CaseResult& result) {
  constexpr double kMicrosecond = 0.001;
  return std::max(result.cpu_ms, result.wall_ms) >= kMicrosecond || result.memory_kib > 0;
}

// A program can spell out a hidden input in its time, its memory, its exit code and all that it
// prints. So students see these only where they may see the case itself.
void fields(auto& visit, CaseResult& result) {
  const Form measurement{.presence = was_measured(result) ? Presence::always : Presence::left_out,
                         .decimals = 3};
  visit("name", result.name, kRequired, kShownWithVerdicts);
  visit("verdict", result.verdict, kRequired, kShownWithVerdicts);
  const Form credit{.usual = result.verdict == Verdict::AC ? 1.0 : 0.0};
  visit("credit", result.credit, credit, kShownWithVerdicts);
  visit("cpu_ms", result.cpu_ms, measurement, kShownWithCases);
  visit("wall_ms", result.wall_ms, measurement, kShownWithCases);
  visit("memory_kib", result.memory_kib, measurement, kShownWithCases);
  visit("message", result.message, kIfSet, kShownWithCases);
  visit("difference", result.difference, kIfSet, kShownWithCases);
  visit("judge_message", result.judge_message);
  visit("error_output", result.error_output, kIfSet, kShownWithCases);
  visit("input", result.input, kIfSet, kShownWithCases);
  visit("repeated_alone", result.repeated_alone, kIfSet, kShownWithCases);
  visit("approximate", result.approximate, kIfSet, kShownWithCases);
  visit("shared_runtime", result.shared_runtime, kIfSet, kShownWithCases);
  visit("hint", result.hint, kIfSet, kShownWithVerdicts);
  visit("command", result.command, kIfSet, kShownWithCases);
  visit("files", result.files, kIfSet, kShownWithCases);
  visit("transcript", result.transcript);
}

// The message of a judge error comes from the checker or the machine, and is for the teacher.
inline Reveal reveal_within(const CaseResult& result) {
  return result.verdict == Verdict::JE ? Reveal::verdicts : Reveal::cases;
}

// How a program did on one group of a problem.
struct GroupResult {
  std::string name;
  Verdict verdict = Verdict::SKIPPED;
  Grade grade;
  Reveal reveal = Reveal::verdicts;
  std::string message;  // It says why the group was skipped.
  std::vector<CaseResult> cases;
  bool all_or_nothing = false;  // It has several cases, and one failure loses all of its points.
};

void fields(auto& visit, GroupResult& group) {
  visit("name", group.name, kRequired, kShown);
  visit("verdict", group.verdict, kRequired, kShown);
  visit("grade", group.grade, kFlattened, kShown);
  visit("reveal", group.reveal, kAlways, kShown);
  visit("message", group.message, kIfSet, kShown);
  visit("all_or_nothing", group.all_or_nothing, kIfSet, kShown);
  visit("cases", group.cases, Form{.one_line = true}, kShownWithVerdicts);
}

inline Reveal reveal_within(const GroupResult& group) { return group.reveal; }

// An input on which a program fails. It is found by a search, and is never a hidden case.
struct Counterexample {
  std::string input;
  std::string expected;
  std::string actual;
  Verdict verdict = Verdict::WA;
  std::string message;
  std::string picture;         // What the problem's picture program drew, if it has one.
  std::int64_t agreed_by = 0;  // How many right programs gave `expected`, if no reference did.
};

void fields(auto& visit, Counterexample& example) {
  visit("input", example.input, kRequired, kShown);
  visit("expected", example.expected, kAlways, kShown);
  visit("actual", example.actual, kAlways, kShown);
  visit("verdict", example.verdict, kAlways, kShown);
  visit("message", example.message, kIfSet, kShown);
  visit("picture", example.picture, kIfSet, kShown);
  visit("agreed_by", example.agreed_by, kIfSet, kShown);
}

// Something about a result that the teacher should know. Students never see flags.
struct Flag {
  std::string text;
  std::string remedy;
  bool unsettles = false;  // The failure may not be the student's own, so the grade is not final.
  bool for_class = false;  // All students with this text get one notice together.
};

void fields(auto& visit, Flag& flag) {
  visit("text", flag.text, kRequired);
  visit("remedy", flag.remedy);
  visit("unsettles", flag.unsettles);
  visit("for_class", flag.for_class);
}

// What grading a class adds to a result: the reasons for its grade, and findings for the teacher.
struct Grading {
  std::string submitted;  // The time, in the assignment's zone.
  std::string lateness;   // For example "5 hours late: 10% off".
  double late_percent = 0;
  std::string override_reason;  // This is set where the teacher set the score.
  bool unsettled = false;       // The score is in doubt until the teacher decides.
  bool kept = false;            // The result is from an earlier run, because the judge failed.
  std::string first_failure;    // It can name a hidden case.
  std::optional<Counterexample> challenge;  // An input that breaks a program with full marks.
};

void fields(auto& visit, Grading& grading) {
  visit("submitted", grading.submitted, kIfSet, kShown);
  visit("lateness", grading.lateness, kIfSet, kShown);
  visit("late_percent", grading.late_percent, kIfSet, kShown);
  visit("override_reason", grading.override_reason, kIfSet, kShown);
  visit("unsettled", grading.unsettled, kIfSet, kShown);
  visit("kept", grading.kept, kIfSet, kShown);
  visit("first_failure", grading.first_failure);
  visit("challenge", grading.challenge);
}

// One file that was graded, as pages show it: printable UTF-8 with LF line ends.
struct SourceFile {
  std::string name;
  std::string family;  // The name of its language's family. It is empty if the file is not code.
  std::string text;
  bool cut = false;  // The file is too long, or is not text, so `text` is not all of it.
};

void fields(auto& visit, SourceFile& file) {
  visit("name", file.name, kRequired, kShown);
  visit("family", file.family, kIfSet, kShown);
  visit("text", file.text, kAlways, kShown);
  visit("cut", file.cut, kIfSet, kShown);
}

// How one submission did on one problem.
struct Result {
  std::string student;  // This is set only when a class is graded.
  std::string submission;
  std::string problem;
  std::string language;
  Verdict verdict = Verdict::JE;
  Grade grade;
  std::string message;  // It explains CE, JE or MISSING.
  std::string compiler_output;
  std::vector<std::string> notes;
  std::vector<Flag> flags;
  std::string source_hash;
  std::string cases_hash;
  std::optional<std::string> seed;
  double time_limit_seconds = 0;  // Both limits include the language's allowance.
  double memory_limit_mib = 0;
  std::vector<GroupResult> groups;
  std::optional<std::int64_t> runs;  // The number of inputs that a stress test tried.
  std::optional<Counterexample> counterexample;
  std::string diagnosis;
  std::optional<Fix> fix;
  std::optional<SourceLine> suspect;  // A line that is likely wrong, where there is no fix.
  Hints hints = Hints::line;          // What the student is told of those two.
  Grading grading;
  std::vector<SourceFile> sources;  // These are set only when a class is graded.
};

void fields(auto& visit, Result& result) {
  visit("student", result.student, kIfSet, kShown);
  visit("submission", result.submission, kAlways, kShown);
  visit("problem", result.problem, kRequired, kShown);
  visit("language", result.language, kAlways, kShown);
  visit("verdict", result.verdict, kRequired, kShown);
  visit("grade", result.grade, kFlattened, kShown);
  visit("grading", result.grading, kFlattened, kShown);
  visit("message", result.message, kIfSet, kShown);
  visit("compiler_output", result.compiler_output, kIfSet, kShown);
  visit("notes", result.notes, kIfSet, kShown);
  visit("flags", result.flags);
  visit("source_hash", result.source_hash, kIfSet, kShown);
  // The seed is the teacher's secret. A student who has the generators could check guesses at it
  // against the hash of the cases.
  visit("cases_hash", result.cases_hash);
  visit("seed", result.seed);
  visit("time_limit_seconds", result.time_limit_seconds, kIfSet, kShown);
  visit("memory_limit_mib", result.memory_limit_mib, kIfSet, kShown);
  visit("groups", result.groups, kAlways, kShown);
  visit("runs", result.runs, kIfSet, kShown);
  visit("counterexample", result.counterexample, kIfSet, kShown);
  visit("diagnosis", result.diagnosis, kIfSet, kShown);
  // These two are never copied for students. render::for_student builds what `hints` allows.
  visit("fix", result.fix);
  visit("suspect", result.suspect);
  const bool hints_matter = result.fix || result.suspect || result.hints != Hints::line;
  visit("hints", result.hints, written_if(hints_matter), kShown);
  visit("sources", result.sources, kIfSet, kShown);
}

// The version of Gauntlet and the tier of isolation that made a report.
struct Environment {
  std::string version;
  std::string isolation;
};

void fields(auto& visit, Environment& environment) {
  visit("version", environment.version, kAlways, kShown);
  visit("isolation", environment.isolation, kAlways, kShown);
}

struct Report {
  Environment environment;
  std::vector<Result> results;
  std::optional<ClassRecord> course;  // This is set only when a class is graded.
};

void fields(auto& visit, Report& report) {
  visit("environment", report.environment, kRequired, kShown);
  visit("results", report.results, kRequired, kShown);
  visit("class", report.course, kIfSet, kShown);
}

// Returns the verdict of a list of cases or groups. It is JE if any part has that. Otherwise it is
// the first failure, or AC if any part ran.
template <class Parts>
Verdict combined_verdict(const Parts& parts) {
  Verdict combined = Verdict::SKIPPED;
  for (const auto& part : parts) {
    if (part.verdict == Verdict::JE) return Verdict::JE;
    const bool failed_already = combined != Verdict::AC && combined != Verdict::SKIPPED;
    if (!failed_already && part.verdict != Verdict::SKIPPED) combined = part.verdict;
  }
  return combined;
}

// Returns the results of the student at this index of `course`, in the order of its problems.
inline std::span<const Result> results_of(const Report& report, const ClassRecord& course,
                                          std::size_t student) {
  const std::size_t count = course.problems.size();
  return std::span(report.results).subspan(student * count, count);
}

}  // namespace gauntlet::inline model

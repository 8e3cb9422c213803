// A test case, and the rules by which it is judged. All paths are absolute.
//
// Each `fields` function lists a record's keys in gauntlet.yaml. That one list drives reading,
// writing and the keys of stored results, so a setting that is listed cannot be lost on the way.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "support/content.hpp"

namespace gauntlet::inline model {

// These say which values a field takes. A number without one of them may be 0 or more.
struct Positive {
  double most;
};
struct Between {
  int least;
  int most;
};
struct MayBeUnbounded {};
// This marks a list whose items are whole texts. In other lists, a single text is split into words.
struct WholeTexts {};

inline constexpr Positive kSeconds{86400};
inline constexpr Positive kSize{1 << 24};
inline constexpr Positive kFactor{1000};
inline constexpr int kMostPasses = 1000;

struct Limits {
  double time_seconds = 1;
  double memory_mib = 256;
  double output_mib = 64;
  int processes = 1;
  bool time_factors = true;  // false gives every language the same time

  // A submission is built once, so these three are the same for every case of a problem.
  double compile_seconds = 30;
  double compile_memory_mib = 2048;
  double source_kib = 0;  // 0 means no limit

  bool operator==(const Limits&) const = default;
};

void fields(auto& visit, Limits& limits) {
  visit("time", limits.time_seconds, kSeconds);
  visit("memory", limits.memory_mib, kSize);
  visit("output", limits.output_mib, kSize);
  visit("processes", limits.processes, Between{1, 256});
  visit("time_factors", limits.time_factors);
  visit("compile_time", limits.compile_seconds, kSeconds);
  visit("compile_memory", limits.compile_memory_mib, kSize);
  visit("source_kib", limits.source_kib, kSize);
}

enum class CompareMode : std::uint8_t {
  lines,
  tokens,
  exact,
  unordered,
  layout,
  ending,
  numbers,
  vpl,
};
inline std::vector<std::string> names_of(CompareMode /*tag*/) {
  return {"lines", "tokens", "exact", "unordered", "layout", "ending", "numbers", "vpl"};
}
// Whether an output may have words that the answer lacks.
inline bool allows_prompts(CompareMode mode) {
  return mode == CompareMode::ending || mode == CompareMode::numbers || mode == CompareMode::vpl;
}

// How an output is compared with the answer.
struct Comparison {
  CompareMode mode = CompareMode::lines;
  bool ignore_case = false;
  bool exact_space = false;  // for `tokens`: amounts of white space count
  std::optional<double> absolute_tolerance;
  std::optional<double> relative_tolerance;
  bool exact_integers = false;   // no tolerance where the answer is written as an integer
  bool loose_line_ends = false;  // where space counts: CRLF is LF, and the last one may be missing
  bool blank_lines = false;      // for `lines`: those before the last token count

  bool has_tolerance() const { return absolute_tolerance || relative_tolerance; }
  bool operator==(const Comparison&) const = default;
};

void fields(auto& visit, Comparison& rules) {
  visit("mode", rules.mode);
  visit("ignore_case", rules.ignore_case);
  visit("exact_space", rules.exact_space);
  visit("absolute_tolerance", rules.absolute_tolerance);
  visit("relative_tolerance", rules.relative_tolerance);
  visit("exact_integers", rules.exact_integers);
  visit("loose_line_ends", rules.loose_line_ends);
  visit("blank_lines", rules.blank_lines);
}

// How a checker gets its files and gives its verdict. The names are the values in gauntlet.yaml.
enum class CheckerConvention : std::uint8_t { icpc, testlib, hustoj, qduoj, hydro, cms };
inline std::vector<std::string> names_of(CheckerConvention /*tag*/) {
  return {"icpc", "testlib", "hustoj", "qduoj", "hydro", "cms"};
}

// A teacher's program that judges an output, in place of a comparison.
struct Checker {
  fs::path program;
  CheckerConvention convention = CheckerConvention::icpc;
  std::vector<std::string> arguments;
  bool interactive = false;  // it talks to the submission while both run
  int passes = 1;            // how often it may have the submission run on one case
  double seconds = 30;
  double memory_mib = 2048;
  std::optional<std::vector<std::string>> call;  // replaces the arguments of the convention
  fs::path then;                 // of a testlib interactor: the testlib checker of what it writes
  bool sees_submission = false;  // its working folder holds the submitted and provided files

  bool drives_submission() const { return interactive || passes > 1; }
  // Hydro runs testlib's checkers, and only reads their marks in another way.
  bool is_testlib() const {
    return convention == CheckerConvention::testlib || convention == CheckerConvention::hydro;
  }
  // Whether `checker_scores` says what its points mean.
  bool gives_points() const {
    return convention == CheckerConvention::icpc || convention == CheckerConvention::testlib;
  }
  bool operator==(const Checker&) const = default;
};

void fields(auto& visit, Checker& checker) {
  visit("program", checker.program);
  visit("convention", checker.convention);
  visit("arguments", checker.arguments);
  visit("interactive", checker.interactive);
  visit("passes", checker.passes, Between{1, kMostPasses});
  visit("time", checker.seconds, kSeconds);
  visit("memory", checker.memory_mib, kSize);
  visit("call", checker.call);
  visit("then", checker.then);
  visit("sees_submission", checker.sees_submission);
}

// What it means when a checker gives a case points: in score.txt, or with testlib's quitp.
struct CheckerScores {
  enum class Mode : std::uint8_t {
    refused,     // any points are a judge error
    undeclared,  // points for an accepted output are a judge error
    lenient,     // points count for an accepted output, unless the case is out of 0
    strict,      // the same, and points that cannot count are a judge error
  };

  Mode mode = Mode::refused;
  double out_of = 0;              // the points that give full credit
  std::optional<double> most;     // the most that the checker may give, if not `out_of`
  std::optional<double> assumed;  // the points where it gives none, if not `out_of`

  double highest() const { return most.value_or(out_of); }
  bool operator==(const CheckerScores&) const = default;
};
inline std::vector<std::string> names_of(CheckerScores::Mode /*tag*/) {
  return {"refused", "undeclared", "lenient", "strict"};
}

void fields(auto& visit, CheckerScores& scores) {
  visit("mode", scores.mode);
  visit("out_of", scores.out_of);
  visit("most", scores.most, MayBeUnbounded{});
  visit("default", scores.assumed);
}

// Files by their path in a working folder.
using Files = std::map<std::string, Content>;

// The files that a program uses in place of standard input and output. An empty name is the stream.
struct FileIo {
  std::string input;
  std::string output;

  bool empty() const { return input.empty() && output.empty(); }
  bool operator==(const FileIo&) const = default;
};

void fields(auto& visit, FileIo& names) {
  visit("input", names.input);
  visit("output", names.output);
}

// NAME.in and NAME.out.
inline FileIo files_named(const std::string& name) { return {name + ".in", name + ".out"}; }

// What a program is given.
struct Invocation {
  std::vector<std::string> arguments;
  Content input;
  Files files;
  FileIo file_io;
  std::string shell_line;  // if set, a shell runs this, and {program} in it starts the program
  std::string name;        // of the program, which stands for its path where it prints that

  bool operator==(const Invocation&) const = default;
};

// What a printed text must be like. Every part that is set must hold.
struct TextRule {
  std::optional<std::string> equals;  // by the case's comparison
  std::vector<std::string> contains;
  std::vector<std::string> matches;  // patterns of RE2, each found anywhere
  std::vector<std::string> lacks;    // patterns that must not be found
  bool from_reference = false;       // building the case sets `equals`
  std::vector<std::string> one_of;   // the text must be one of these, by the case's comparison
  bool trimmed = false;              // the space at both ends of the text is dropped first

  bool operator==(const TextRule&) const = default;
};

void fields(auto& visit, TextRule& rule) {
  visit("equals", rule.equals);
  visit("contains", rule.contains, WholeTexts{});
  visit("matches", rule.matches, WholeTexts{});
  visit("lacks", rule.lacks, WholeTexts{});
  visit("reference", rule.from_reference);
  visit("one_of", rule.one_of, WholeTexts{});
  visit("trim", rule.trimmed);
}

// Which exit codes are right. For `reference`, building the case sets the code.
struct ExitRule {
  enum class Kind : std::uint8_t { code, nonzero, any, reference };

  Kind kind = Kind::code;
  int code = 0;

  bool allows(int actual) const {
    return kind == Kind::any || (kind == Kind::nonzero ? actual != 0 : actual == code);
  }
  bool operator==(const ExitRule&) const = default;
};
inline std::vector<std::string> names_of(ExitRule::Kind /*tag*/) {
  return {"code", "nonzero", "any", "reference"};
}

void fields(auto& visit, ExitRule& rule) {
  visit("kind", rule.kind);
  visit("code", rule.code, Between{0, 255});
}

// What a right program does.
struct Expected {
  Content output;
  std::optional<TextRule> output_rule;  // if set, it judges the output in place of `output`
  std::optional<TextRule> errors;       // for standard error
  ExitRule exit;
  Files writes;
  std::optional<int> passing_exit;  // this exit code passes the case, whatever else is wrong

  // Whether it asks only for the answer and for exit code 0, as a contest does.
  bool is_only_an_answer() const {
    return !output_rule && !errors && exit == ExitRule{} && writes.empty() && !passing_exit;
  }
  bool operator==(const Expected&) const = default;
};

// How the output is judged: by the checker if there is one, and otherwise by the comparison.
struct Checking {
  Comparison comparison;
  std::optional<Checker> checker;              // the same for every case of a problem
  std::vector<std::string> checker_arguments;  // these follow the checker's own
  CheckerScores scores;

  bool drives_submission() const { return checker && checker->drives_submission(); }
  bool operator==(const Checking&) const = default;
};

struct GeneratorCall {
  std::string generator;  // a key of Problem::generators
  std::vector<std::string> arguments;

  // The generators of other judges have their own ways. An export holds the cases that they made.
  bool as_written = false;     // it gets no bounds and no seed
  Content input;               // on its standard input
  Files given;                 // in its working folder
  std::string file;            // it writes the case's input to this file
  bool writes_answer = false;  // on standard error

  bool operator==(const GeneratorCall&) const = default;
};

// Where a case and its data come from. No verdict depends on this.
struct Origin {
  int line = 0;                           // in Problem::file
  std::optional<GeneratorCall> generate;  // it writes the input
  bool fixed = false;                     // the generated input is the same under every seed
  bool lacks_input = false;               // the case names none, so there is nothing to validate
  bool was_validated = false;             // by the judge that it comes from, so only `verify` does
  bool needs_answer = false;              // the reference writes the answer
  std::vector<std::string> needs_writes;  // the files of Expected::writes that it writes too
  std::string seed_group;                 // of a copied case: the group whose seeds it uses

  // Which settings the case does not take from its problem. They are part of `cases_hash`.
  bool own_time = false;
  bool own_memory = false;
  bool own_comparison = false;

  bool chosen_mode = false;  // the teacher named the mode of the comparison
  bool own_weight = false;   // the teacher gave the weight, so that of a unit test gives way

  bool operator==(const Origin&) const = default;
};

// What building a case adds, besides any data that programs write.
struct Built {
  std::string input_hash;
  std::string output_hash;                 // of Expected::output
  std::string answer_hash;                 // of all that is expected
  std::vector<std::string> file_hashes;    // in the order of Invocation::files
  std::string tests_hash;                  // of the files that a unit test is in
  std::uint64_t seed = 0;                  // that the generator was given
  std::map<fs::path, std::string> stamps;  // of the teacher's files, from before they were hashed

  bool operator==(const Built&) const = default;
};

// What a case finds out about a submission.
struct Probe {
  enum class Kind : std::uint8_t {
    output,     // what the program does with the input
    unit_test,  // whether it passes the test that `subject` names, as its framework does
    forbid,     // whether the source does without `subject`
    require,    // whether the source uses `subject`
    command,    // whether the shell line in `subject` accepts the source
  };

  Kind kind = Kind::output;
  std::string subject;
  bool under_memcheck = false;  // the run must also be free of leaks and invalid accesses

  bool operator==(const Probe&) const = default;
};
inline std::vector<std::string> names_of(Probe::Kind /*tag*/) {
  return {"output", "unit test", "forbid", "require", "command"};
}

// A problem file has no such keys: its groups say which kind of case they hold.
void fields(auto& visit, Probe& probe) {
  visit("kind", probe.kind);
  visit("subject", probe.subject);
  visit("under_memcheck", probe.under_memcheck);
}

// A case holds every rule that applies to it, whatever format it was read from. The judge needs
// nothing else to run a program on it.
struct Case {
  std::string name;
  Invocation run;
  Expected want;
  Limits limits;
  Checking check;
  double weight = 1;  // its share of a `sum` group
  Origin origin;
  Built built;
  Probe probe;
  std::string hint;  // for a student who fails it

  // Whether the reference supplies any part of what is expected.
  bool needs_reference() const {
    return origin.needs_answer || !origin.needs_writes.empty() ||
           want.exit.kind == ExitRule::Kind::reference ||
           (want.errors && want.errors->from_reference);
  }
  bool operator==(const Case&) const = default;
};

// The rules that a problem hands down to its groups, and a group to its cases.
void fields(auto& visit, Case& test) {
  visit("limits", test.limits);
  visit("compare", test.check.comparison);
  visit("checker_args", test.check.checker_arguments);
  visit("checker_scores", test.check.scores);
  visit("args", test.run.arguments);
  visit("files", test.run.files);
  visit("file_io", test.run.file_io);
  visit("run", test.run.shell_line);
  visit("expect", test.want.output_rule);
  visit("stderr", test.want.errors);
  visit("exit", test.want.exit);
  visit("or_exit", test.want.passing_exit, Between{0, 255});
  visit("writes", test.want.writes);
  visit("hint", test.hint);
}

// A case with the rules of `rules`, and this name and data.
inline Case case_like(Case rules, std::string name, Content input, Content answer) {
  rules.name = std::move(name);
  rules.run.input = std::move(input);
  rules.want.output = std::move(answer);
  return rules;
}

}  // namespace gauntlet::inline model

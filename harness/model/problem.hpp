// A problem as plain values. Every format loads into these; all paths are absolute.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/package.hpp"
#include "model/verdict.hpp"
#include "support/content.hpp"
#include "support/error.hpp"

namespace gauntlet::inline model {

struct Limits {
  double time_seconds = 1;
  double memory_mib = 256;
  double output_mib = 64;
  int processes = 1;
  double compile_seconds = 30;
  double compile_memory_mib = 2048;
  double source_kib = 0;     // 0 is no limit
  bool time_factors = true;  // false gives every language the same time
};

enum class CompareMode : std::uint8_t { lines, tokens, exact, unordered };
inline std::vector<std::string> names_of(CompareMode /*tag*/) {
  return {"lines", "tokens", "exact", "unordered"};
}

struct Comparison {
  CompareMode mode = CompareMode::lines;
  bool ignore_case = false;
  bool exact_space = false;  // for `tokens`: amounts of white space count
  std::optional<double> absolute_tolerance;
  std::optional<double> relative_tolerance;
  bool exact_integers = false;  // no tolerance where the answer is written as an integer

  bool operator==(const Comparison&) const = default;
};

enum class CheckerConvention : std::uint8_t { icpc, testlib, hustoj, qduoj };
inline std::vector<std::string> names_of(CheckerConvention /*tag*/) {
  return {"icpc", "testlib", "hustoj", "qduoj"};
}

struct Checker {
  fs::path program;
  CheckerConvention convention = CheckerConvention::icpc;
  std::vector<std::string> arguments;
  bool interactive = false;  // talks to the submission while both run
  int passes = 1;            // how often it may have the submission run on one case
  double seconds = 30;
  double memory_mib = 2048;

  bool drives_submission() const { return interactive || passes > 1; }
};

// How a case departs from its problem.
struct CaseOptions {
  std::optional<double> time_seconds;
  std::optional<double> memory_mib;
  std::vector<std::string> arguments;     // for the submission
  std::map<std::string, fs::path> files;  // put in its working folder
  std::optional<Comparison> comparison;
  std::vector<std::string> checker_arguments;  // after the problem's
  ValidatorArguments validator_arguments;

  // What the checker's score.txt is out of, and the most that it may say. Where either is 0, the
  // file does not count.
  double full_score = 0;
  double most_score = 0;
  std::optional<double> default_score;  // without the file; else `full_score`
  bool strict_scores = false;           // a score that cannot count is a judge's error
  bool refuses_score_file = false;      // the package does not say that its validator gives scores
};

using Bounds = std::map<std::string, std::string>;

struct GeneratorCall {
  std::string generator;  // a key of Problem::generators
  std::vector<std::string> arguments;
};

// A case before it is built. It has either `input` or `generate`.
struct CaseSpec {
  std::string name;
  std::optional<Content> input;
  std::optional<GeneratorCall> generate;
  std::optional<Content> answer;  // without it, the reference writes the answer
  bool fixed = false;             // the same under every seed
  double weight = 1;
  int line = 0;                                // where Problem::file declares it
  std::shared_ptr<const CaseOptions> options;  // null for most cases
};

enum class Scoring : std::uint8_t { pass_fail, sum, min, max };
inline std::vector<std::string> names_of(Scoring /*tag*/) {
  return {"pass-fail", "sum", "min", "max"};
}

// What a failed case does to a group besides earning nothing: later cases, or all, earn nothing
// too.
enum class OnFailure : std::uint8_t { go_on, stop, forfeit };

// What students may see of a group, from most to least.
enum class Reveal : std::uint8_t { cases, verdicts, score, nothing };
inline std::vector<std::string> names_of(Reveal /*tag*/) {
  return {"cases", "verdicts", "score", "nothing"};
}

struct Group {
  std::string name;
  double points = 0;
  Scoring scoring = Scoring::pass_fail;
  std::vector<std::string> require_pass;  // earlier groups
  Reveal reveal = Reveal::verdicts;
  Bounds bounds;  // the problem's, with the group's own laid over them
  bool brute_force = true;
  std::vector<CaseSpec> cases;
  OnFailure on_failure = OnFailure::go_on;
};

struct SampleSolution {
  fs::path program;
  std::vector<Verdict> verdicts;  // it must get one of these
  std::optional<double> score;
  std::string mistake;
  int step = 0;  // its place on the ladder, or 0

  // From an ICPC package. The expectations are finer than `verdicts` and `score`.
  std::string name;  // "accepted/sum.py"
  std::vector<Expectation> expectations;
  std::string language;  // empty goes by the files
  std::string entry_point;
};

// What only `verify` uses of an ICPC package.
struct PackageChecks {
  // An input that must be rejected, or an output that must be accepted or rejected.
  struct Trial {
    CaseSpec spec;
    fs::path output;  // empty for an input
    bool valid = false;
  };
  std::vector<fs::path> input_validators;
  std::vector<Trial> trials;
  std::vector<fs::path> unclassified;  // submissions of which nothing is expected
  bool legacy = false;
  double accept_margin = 1;  // by which a submission that must be fast enough has to beat the limit
  double time_margin = 1;    // by which a submission that must be too slow has to miss the limit
};

struct Problem;

// A time limit that follows from how long the example submissions take on this machine.
struct TimeRule {
  double multiplier = 2;
  double resolution = 1;
  std::shared_ptr<const Problem> whole;  // so that choosing some cases does not change the limit
};

// A program's path is empty where the problem has no such program.
struct Problem {
  std::string name;
  std::string title;
  std::string credit;
  fs::path folder;
  fs::path file;     // the settings that describe it, or the folder if there are none
  fs::path archive;  // that it was unpacked from, if any
  std::map<std::string, fs::path> statements;

  Limits limits;
  Comparison comparison;
  std::optional<Checker> checker;
  std::vector<std::string> languages;  // empty allows all
  bool strict = false;
  Bounds bounds;

  fs::path reference;
  fs::path brute_force;
  std::vector<fs::path> validators;
  std::map<std::string, fs::path> generators;
  fs::path shrinker;
  fs::path picture;
  std::vector<GeneratorCall> stress;

  std::vector<Group> groups;
  std::shared_ptr<const std::vector<Group>> all_groups;  // where `groups` is a selection
  std::vector<SampleSolution> solutions;
  std::vector<Diagnostic> warnings;  // from loading; the command shows them

  std::vector<std::string> foreign_languages;  // those of `languages` that another judge named
  std::string file_stem;  // programs read STEM.in and write STEM.out, not the standard streams
  std::map<std::string, fs::path> included;  // language or "default" → files added to submissions
  std::optional<ScoreRule> total;            // without it, the groups' scores add up
  std::optional<TimeRule> time_rule;         // replaces limits.time_seconds
  std::optional<PackageChecks> package;
};

// NAME=VALUE for each bound.
std::vector<std::string> bound_arguments(const Bounds& bounds);

// Whether its running time goes into a derived time limit.
bool bounds_time_limit(const SampleSolution& solution);

// Every file and folder of the problem that a submission must not see.
std::vector<fs::path> private_paths(const Problem& problem);

}  // namespace gauntlet::inline model

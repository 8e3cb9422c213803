// A problem as plain values. Every format loads into these, and gauntlet.yaml can say all of it.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/case.hpp"
#include "model/verdict.hpp"
#include "support/error.hpp"

namespace gauntlet::inline model {

// Named values, such as max_n, that generators and validators are given.
using Bounds = std::map<std::string, std::string>;

enum class Scoring : std::uint8_t { pass_fail, sum, min, max, deduct };
inline std::vector<std::string> names_of(Scoring /*tag*/) {
  return {"pass-fail", "sum", "min", "max", "deduct"};
}
inline bool uses_weights(Scoring scoring) {
  return scoring == Scoring::sum || scoring == Scoring::deduct;
}

// What else a failed case costs: nothing, the later cases of its group, or the whole group.
enum class OnFailure : std::uint8_t { go_on, stop, forfeit };
inline std::vector<std::string> names_of(OnFailure /*tag*/) {
  return {"continue", "stop", "forfeit"};
}

// What students may see of a group, from most to least.
enum class Reveal : std::uint8_t { cases, verdicts, score, nothing };
inline std::vector<std::string> names_of(Reveal /*tag*/) {
  return {"cases", "verdicts", "score", "nothing"};
}

// These mark a field whose text must serve as a file's name, and a path that is no program.
struct FileName {};
struct DataFile {};

enum class Framework : std::uint8_t {
  googletest,
  catch2,
  doctest,
  plain,
  unittest,
  pytest,
  python_doctest,
  junit4,
  junit5,
};
inline std::vector<std::string> names_of(Framework /*tag*/) {
  return {"googletest", "catch2",         "doctest", "plain", "unittest",
          "pytest",     "python-doctest", "junit4",  "junit5"};
}

struct Group {
  std::string name;
  double points = 0;
  Scoring scoring = Scoring::pass_fail;
  std::vector<std::string> require_pass;  // earlier groups
  Reveal reveal = Reveal::verdicts;
  Bounds bounds;  // the problem's, with the group's own laid over them
  bool brute_force = true;
  std::vector<Case> cases;
  OnFailure on_failure = OnFailure::go_on;

  // Unit tests. Building the suite lists them and makes a case of each. Until then, `cases` holds
  // only the tests that have settings of their own, and `unlisted` the rules of all others.
  std::vector<fs::path> tests;
  std::optional<Framework> framework;  // if empty, the files show it
  std::vector<std::string> only;       // patterns with *, for the tests that belong to this group
  std::optional<Case> unlisted;

  // The cases of these groups follow from these keys.
  std::string memcheck;  // an earlier group
  std::vector<std::string> forbid;
  std::vector<std::string> require;
  std::string command;

  bool has_derived_cases() const { return !memcheck.empty() || reads_source(); }
  bool reads_source() const { return !forbid.empty() || !require.empty() || !command.empty(); }
  // Whether its cases are inputs and answers for the program itself.
  bool has_data_cases() const { return tests.empty() && !has_derived_cases(); }
  bool operator==(const Group&) const = default;
};

void fields(auto& visit, Group& group) {
  visit("name", group.name, FileName{});
  visit("points", group.points);
  visit("scoring", group.scoring);
  visit("on_failure", group.on_failure);
  visit("require_pass", group.require_pass, FileName{});
  visit("reveal", group.reveal);
  visit("bounds", group.bounds);
  visit("brute_force", group.brute_force);
  visit("tests", group.tests);
  visit("framework", group.framework);
  visit("only", group.only, WholeTexts{});
  visit("memcheck", group.memcheck, FileName{});
  visit("forbid", group.forbid, WholeTexts{});
  visit("require", group.require, WholeTexts{});
  visit("command", group.command);
}

// Makes one score of several, for a problem whose groups do not simply add up. It is a tree: a rule
// with parts combines their scores, and a rule without any stands for one group.
struct ScoreRule {
  enum class Combine : std::uint8_t { sum, average, min, max };
  enum class Accept : std::uint8_t { if_all, if_any, always };

  std::string group;
  std::vector<ScoreRule> parts;
  Combine combine = Combine::sum;
  Accept accept = Accept::always;  // by how many parts passed; a rule that is not accepted scores 0
  bool stops_at_failure = false;
  std::optional<double> flat_score;  // replaces the combined score
  std::optional<double> full_marks;  // for parts that cannot all earn their full marks at once

  bool operator==(const ScoreRule&) const = default;
};
inline std::vector<std::string> names_of(ScoreRule::Combine /*tag*/) {
  return {"sum", "average", "min", "max"};
}
inline std::vector<std::string> names_of(ScoreRule::Accept /*tag*/) {
  return {"if-all", "if-any", "always"};
}

void fields(auto& visit, ScoreRule& rule) {
  visit("group", rule.group);
  visit("combine", rule.combine);
  visit("accept", rule.accept);
  visit("stop_at_failure", rule.stops_at_failure);
  visit("score", rule.flat_score);
  visit("full_marks", rule.full_marks);
  visit("parts", rule.parts);
}

// A teacher's solution, right or wrong, with the result that it must get.
struct SampleSolution {
  fs::path program;
  std::vector<Verdict> verdicts;  // it must get one of these
  std::optional<double> score;
  std::string mistake;
  int step = 0;          // its place on the ladder, or 0
  std::string language;  // if empty, the files decide
  std::string main;      // the file or Java class that runs, if the files do not show it
  bool timed = false;    // its running time goes into a derived time limit
  std::vector<std::string> timed_cases;  // as GROUP/CASE; if empty, every case is timed

  bool operator==(const SampleSolution&) const = default;
};

void fields(auto& visit, SampleSolution& solution) {
  visit("program", solution.program);
  visit("verdict", solution.verdicts);
  visit("score", solution.score);
  visit("mistake", solution.mistake);
  visit("step", solution.step, Between{1, 1000});
  visit("language", solution.language);
  visit("main", solution.main);
  visit("timed", solution.timed);
  visit("timed_cases", solution.timed_cases);
}

struct Problem;

// A time limit that is derived from how long the timed solutions take on this machine.
struct TimeRule {
  double multiplier = 2;
  double resolution = 1;  // the limit is rounded up to a multiple of this
  // The problem as it was loaded, so that options such as --case do not change the limit.
  std::shared_ptr<const Problem> whole;

  bool operator==(const TimeRule&) const = default;
};

void fields(auto& visit, TimeRule& rule) {
  visit("multiplier", rule.multiplier, kFactor);
  visit("resolution", rule.resolution, kSeconds);
}

// Values by the language of a submission. The one under kAnyLanguage is for a language that has
// none of its own.
template <typename Value>
using ByLanguage = std::map<std::string, Value>;
inline constexpr const char* kAnyLanguage = "default";

// Null if there is no value for the language.
template <typename Value>
const Value* for_language(const ByLanguage<Value>& values, const std::string& language) {
  const auto found = values.find(values.contains(language) ? language : kAnyLanguage);
  return found != values.end() ? &found->second : nullptr;
}

// Files and folders that are built with a submission.
using Provided = ByLanguage<std::vector<fs::path>>;
// The names that a student's files get.
using DeclaredNames = ByLanguage<std::vector<std::string>>;

// How the teacher wants a submission built.
struct BuildRule {
  std::vector<std::string> flags;
  std::vector<std::string> link;
  std::vector<fs::path> classpath;
  std::string make;  // a target of the Makefile
  std::string main;  // the file or Java class that runs, or the executable that make leaves

  bool operator==(const BuildRule&) const = default;
};

void fields(auto& visit, BuildRule& rule) {
  visit("flags", rule.flags);
  visit("link", rule.link);
  visit("classpath", rule.classpath);
  visit("make", rule.make);
  visit("main", rule.main);
}

// A project is a submission that Gauntlet does not build. Its files are put in the working folder,
// where the cases' shell lines run one after another. This says how long that folder lasts.
enum class Project : std::uint8_t { no, per_group, shared };
inline std::vector<std::string> names_of(Project /*tag*/) { return {"no", "per-group", "shared"}; }

// The name by which a call asks the description for an input.
inline constexpr const char* kDescribedGenerator = "input";

// Some formats do not say which files are the teacher's, so their names decide what is provided.
// The other files may be a solution. They are only named here, so that a score can be doubted.
struct GuessedFiles {
  std::set<std::string> needed;  // those that a program or a test may need
  // Those that may decide a test, such as a Makefile, each with its text without white space.
  std::map<std::string, std::string> deciding;

  bool operator==(const GuessedFiles&) const = default;
};

inline constexpr const char* kGuessedFilesRemedy =
    "These tests do not say which files are yours. To say so, run 'gauntlet export PROBLEM "
    "--format gauntlet --out COPY', add your files to the copy's 'provide', and use the copy. "
    "Never provide a file that students must write.";

// A program's path is empty where the problem has no such program.
struct Problem {
  std::string name;
  std::string title;
  std::string credit;
  std::map<std::string, fs::path> statements;  // by language code

  // The rules that the cases started from. They also judge inputs that are no case, as in `stress`.
  // To change a rule for the whole problem, use change_cases.
  Case defaults;

  std::vector<std::string> languages;           // if empty, all are allowed
  std::vector<std::string> optional_languages;  // those that the language table need not have
  bool strict = false;
  Project project = Project::no;
  std::string program_name;  // what students call the program, if other keys do not show it
  DeclaredNames submit;
  Provided provide;
  std::optional<GuessedFiles> guessed_files;
  fs::path starter;  // what students begin with
  ByLanguage<BuildRule> build;
  // Of sources that are not UTF-8, as an assignment or an option declares them. If there are none,
  // the encoding is guessed.
  std::vector<std::string> encodings;
  // In a public part: what the cases that were left out say about files, as in compile::CaseFiles.
  std::vector<std::string> hidden_case_files;

  Bounds bounds;
  std::string input;  // the description of an input, or empty
  // The description was worked out from the cases. It then serves only to look for failing inputs.
  bool input_is_guessed = false;
  fs::path reference;
  fs::path brute_force;
  std::vector<fs::path> validators;
  std::map<std::string, fs::path> generators;
  fs::path shrinker;
  fs::path picture;
  std::vector<GeneratorCall> stress;

  std::vector<Group> groups;
  std::optional<ScoreRule> total;     // without it, the groups' scores add up
  std::optional<TimeRule> time_rule;  // it replaces the time limit
  std::vector<SampleSolution> solutions;

  // Where it was loaded from.
  std::string format;  // the name of a row in the table of formats
  fs::path folder;
  fs::path file;                     // the settings that describe it, or else the folder
  fs::path archive;                  // that it was unpacked from, if any
  int input_line = 1;                // where the text of `input` starts in `file`
  std::vector<Diagnostic> warnings;  // the command shows them
  std::shared_ptr<const std::vector<Group>> all_groups;  // set where `groups` is a selection
  std::vector<std::string> chosen_cases;  // to be selected once the unit tests have been listed

  const std::optional<Checker>& checker() const { return defaults.check.checker; }
  bool is_project() const { return project != Project::no; }
  bool uses_files() const { return !defaults.run.file_io.empty(); }
  // Whether the description makes the call's input, and no program.
  bool is_described(const GeneratorCall& call) const {
    return !input.empty() && call.generator == kDescribedGenerator &&
           !generators.contains(call.generator);
  }
  bool has_validator() const { return !validators.empty() || !input.empty(); }
  bool operator==(const Problem&) const = default;
};

// Besides these, a problem file has the rules of `defaults`, and `stress`, `groups` and
// `solutions`.
void fields(auto& visit, Problem& problem) {
  visit("name", problem.name, FileName{});
  visit("title", problem.title);
  visit("credit", problem.credit);
  visit("statements", problem.statements, DataFile{});
  visit("languages", problem.languages);
  visit("optional_languages", problem.optional_languages);
  visit("strict", problem.strict);
  visit("project", problem.project);
  visit("program_name", problem.program_name, FileName{});
  visit("submit", problem.submit);
  visit("provide", problem.provide);
  visit("starter", problem.starter);
  visit("build", problem.build);
  visit("hidden_case_files", problem.hidden_case_files);
  visit("checker", problem.defaults.check.checker);
  visit("bounds", problem.bounds);
  visit("input", problem.input);
  visit("reference", problem.reference);
  visit("brute_force", problem.brute_force);
  visit("validator", problem.validators);
  visit("generators", problem.generators);
  visit("shrinker", problem.shrinker);
  visit("picture", problem.picture);
  visit("total", problem.total);
  visit("derive_time", problem.time_rule);
}

// A problem whose cases are built: each has its input, its answer and their hashes.
struct Suite {
  Problem problem;
  std::optional<std::string> seed;
  std::string hash;  // of the names, inputs and answers; reports call it `cases_hash`
};

// GROUP/CASE.
inline std::string label_of(const Group& group, const Case& test) {
  return group.name + "/" + test.name;
}
std::size_t count_cases(const Problem& problem);
// The groups that the problem had before any were selected.
const std::vector<Group>& every_group(const Problem& problem);
// The group whose cases a `memcheck` group repeats. Any other group is its own base.
const Group& base_of(const Problem& problem, const Group& group);
const Group& base_of(const Problem& problem, Group&& group) = delete;
// False where only unit tests run a submission, so that it need not be a whole program.
bool needs_program(const Problem& problem);

// Applies `change` to every case and to the defaults.
void change_cases(Problem& problem, const std::function<void(Case&)>& change);
// These replace what single cases say too. A time limit that is given is no longer derived.
void override_limits(Problem& problem, std::optional<double> seconds,
                     std::optional<double> mebibytes);
void override_compare_mode(Problem& problem, CompareMode mode);

// NAME=VALUE for each bound.
std::vector<std::string> bound_arguments(const Bounds& bounds);

// The teacher's own programs: the reference, the checker, generators, solutions and the like.
std::vector<fs::path> programs_of(const Problem& problem);
// Every file and folder that a submission must not see. The cases must not be built yet.
std::vector<fs::path> private_paths(const Problem& problem);

}  // namespace gauntlet::inline model

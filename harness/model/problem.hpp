// A problem as plain values. Every format loads into these; all paths are absolute.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/content.hpp"
#include "base/error.hpp"
#include "model/verdict.hpp"

namespace gauntlet {

struct Limits {
  double time_seconds = 1;
  double memory_mib = 256;
  double output_mib = 64;
  int processes = 1;
  double compile_seconds = 30;
  double compile_memory_mib = 2048;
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
};

enum class CheckerConvention : std::uint8_t { icpc, testlib };
inline std::vector<std::string> names_of(CheckerConvention /*tag*/) { return {"icpc", "testlib"}; }

struct Checker {
  fs::path program;
  CheckerConvention convention = CheckerConvention::icpc;
  std::vector<std::string> arguments;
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
  int line = 0;  // where Problem::file declares it
};

enum class Scoring : std::uint8_t { pass_fail, sum, min };
inline std::vector<std::string> names_of(Scoring /*tag*/) { return {"pass-fail", "sum", "min"}; }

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
};

struct SampleSolution {
  fs::path program;
  std::vector<Verdict> verdicts;  // it must get one of these
  std::optional<double> score;
  std::string mistake;
  int step = 0;  // its place on the ladder, or 0
};

// A program's path is empty where the problem has no such program.
struct Problem {
  std::string name;
  std::string title;
  std::string credit;
  fs::path folder;
  fs::path file;  // the settings that describe it, or the folder if there are none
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
  std::vector<SampleSolution> solutions;
  std::vector<Diagnostic> warnings;  // from loading; the command shows them
};

// Every file and folder of the problem that a submission must not see.
std::vector<fs::path> private_paths(const Problem& problem);

}  // namespace gauntlet

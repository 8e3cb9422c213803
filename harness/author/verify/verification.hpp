// What `gauntlet verify` found, as plain values. Cases are named GROUP/CASE.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "compile/program.hpp"
#include "model/problem.hpp"
#include "model/result.hpp"
#include "support/error.hpp"

namespace gauntlet::author {

struct Check {
  std::string name;
  std::string summary;  // what was checked, or why nothing was
  bool skipped = false;
  std::vector<Diagnostic> errors;
  std::vector<Diagnostic> warnings;
};

Check skipped_check(std::string name, std::string reason);
// "failed", "warned", "skipped" or "passed".
std::string status_of(const Check& check);

struct JudgedSolution {
  std::string name;  // its path from the problem's folder
  SampleSolution declared;
  compile::Program program;  // empty if it did not compile
  Result result;
  std::vector<std::string> caught_by;
  std::shared_ptr<const compile::Assembly> assembly;  // from which unit tests are built

  compile::Build build() const { return {.program = program, .assembly = assembly}; }
};

// CPU seconds, divided by the time factor of the solution's language.
struct TimedRun {
  std::string solution;
  std::string test;
  double seconds = 0;
  bool stopped = false;  // it would have taken longer still
};

struct Timing {
  double limit = 0;
  std::optional<TimedRun> slowest_right;
  std::optional<TimedRun> fastest_too_slow;
  std::optional<double> suggested_limit;
};

struct SourceChange {
  std::string file;
  int line = 0;
  int column = 0;
  std::string description;  // "`<` becomes `<=`"
  std::string before;       // the whole line
  std::string after;
};

// A changed solution that passes every case, yet is wrong.
struct Hole {
  SourceChange change;
  Counterexample counterexample;
  std::string group;  // where its input fits; empty if no group's bounds allow it
};

struct Mutation {
  std::size_t possible = 0;
  std::size_t tried = 0;
  std::size_t uncompilable = 0;
  std::size_t killed = 0;
  std::vector<Hole> holes;
  std::vector<SourceChange> survivors;  // no input was found that tells them from the reference
};

struct Verification {
  std::string problem;
  std::optional<std::string> seed;
  std::string cases_hash;
  std::vector<Check> checks;
  std::vector<JudgedSolution> solutions;
  std::optional<Timing> timing;
  std::optional<Mutation> mutation;
};

// Whether no check has an error.
bool is_sound(const Verification& verification);

std::string to_yaml(const Environment& environment, const std::vector<Verification>& verifications);
std::string to_terminal(const Verification& verification, bool colour);

}  // namespace gauntlet::author

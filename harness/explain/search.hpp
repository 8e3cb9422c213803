// Looks for a generated input on which a program fails, and makes it as small as it can.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>

#include "explain/deadline.hpp"
#include "explain/trials.hpp"
#include "support/progress.hpp"

namespace gauntlet::explain {

struct SearchOptions {
  // The search ends at whichever comes first. Compiling is not counted.
  std::int64_t runs = 1000;
  double seconds = 10;
  double shrink_seconds = 60;  // 0 keeps the input as it was generated
  Clock clock = Clock::wall;   // With the processor's, only the calling thread searches.
  std::string seed;
  // Without a validator, also shrink to inputs that merely have the shape of the generated ones.
  bool guess_validity = false;
  std::set<std::string> avoid;                      // SHA-256 of inputs that must not be tried
  Agreement agreement = Agreement::clear_majority;  // where the class gives the answers
  Progress progress = ignore_progress;
};

struct FailingInput {
  Counterexample counterexample;
  std::string origin;                   // the generator call whose input failed first
  Bounds bounds;                        // within which the input is valid
  bool minimal = false;                 // no shrinking step is left
  bool guessed = false;                 // it was shrunk without a validator, so it may be invalid
  bool flaky = false;                   // the program does not always do the same on it
  std::vector<std::string> supporters;  // the ids of the right programs that gave the answer
};

struct SearchOutcome {
  std::int64_t runs = 0;
  std::optional<FailingInput> finding;
  std::int64_t left_out = 0;  // guessed inputs that could not be tried
  bool ran_out_of_time = false;
  bool is_disputed = false;  // The program failed, but only where the class does not agree.
};

// Cuts the texts down to what a report can hold.
Counterexample bounded(Counterexample example);
// Whether that surely left the input and the answer as they were.
bool is_whole(const Counterexample& example);

inline constexpr const char* kReferenceRemedy =
    "Name a right program under 'reference' in gauntlet.yaml, or pass it to `gauntlet stress` with "
    "--reference.";
inline constexpr const char* kGeneratorRemedy =
    "Add 'input', or 'generators' and 'stress', to gauntlet.yaml, or pass --generator to `gauntlet "
    "stress`.";

// Why no input but those of the cases can be judged; nothing if others can.
std::optional<std::string> why_only_cases_apply(const Problem& problem);
// Why the problem cannot be searched ("it has no generator"); nothing if it can.
std::optional<std::string> why_not_searchable(const Problem& problem);
// The same, where a class may stand in for the reference.
std::optional<std::string> why_not_searchable(const Trials& trials);

// With the same seed this finds the same input, whatever the number of jobs. It may be called from
// the workers' own loops. A fault in one of the problem's programs is an InputError, and a fault of
// the machine or the checker is a MachineError.
SearchOutcome search(Trials& trials, const compile::Program& program, const SearchOptions& options);
// Tries this one input, as it is.
SearchOutcome replay(Trials& trials, const compile::Program& program, const std::string& input);

}  // namespace gauntlet::explain

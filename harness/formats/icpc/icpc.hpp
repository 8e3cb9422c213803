// The ICPC problem package format: legacy, 2023-07-draft and 2025-09.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/problem.hpp"

namespace gauntlet::formats {

// The format gives all languages the same time. This keyword brings Gauntlet's factors back.
inline constexpr const char* kTimeFactorsKeyword = "language-time-factors";

// What an example submission must do on some cases. MLE and OLE are listed beside RTE and WA.
struct Expectation {
  std::string cases;               // a glob below data/; if empty, all cases
  std::vector<Verdict> permitted;  // for each case; if empty, all are permitted
  std::vector<Verdict> required;   // of at least one case; if empty, none is required
  std::optional<double> least_score;
  std::optional<double> most_score;
  bool partial = false;  // it must score less than full marks
  std::string message;   // that the checker must give for at least one case
  bool sets_time_limit = false;
  bool needs_time_margin = true;  // for one that requires TLE
  Diagnostic place;
};

// Arguments by the name of an input validator. Those under "" go to all.
using ValidatorArguments = std::map<std::string, std::vector<std::string>>;

// A case as it lies below data/.
struct PackageCase {
  Case test;  // its name is its path from data/, such as "secret/small/01"
  ValidatorArguments validator_arguments;
};

// The parts of a package that change no grade, and so are not in the Problem. They let `verify`
// check the package as the format asks.
struct PackageChecks {
  // An input that must be rejected, or an output that must be accepted or rejected.
  struct Trial {
    PackageCase data;
    fs::path output;  // empty for an input
    bool valid = false;
  };

  struct Example {
    std::string name;  // such as "accepted/sum.py"
    SampleSolution solution;
    std::vector<Expectation> expectations;
  };

  std::map<std::string, PackageCase> cases;  // the problem's, by GROUP/CASE
  std::vector<fs::path> input_validators;
  std::vector<Trial> trials;
  std::vector<Example> examples;
  std::vector<fs::path> unclassified;  // submissions of which nothing is expected
  std::vector<Diagnostic> faults;      // of input validators that cannot be used
  bool legacy = false;
  double accept_margin = 1;  // the factor by which a right submission has to beat the time limit
  double time_margin = 1;    // the factor by which a slow submission has to miss it
};

// Nothing unless the problem was loaded from an ICPC package. It reads the package again.
std::optional<PackageChecks> package_checks_of(const Problem& problem, const fs::path& scratch);

// Whether the glob, which may hold * and {a,b}, matches the path or a folder above it.
bool matches_glob(std::string_view glob, std::string_view path);
bool applies_to(const Expectation& expected, const PackageCase& data);

}  // namespace gauntlet::formats

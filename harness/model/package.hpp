// What problems from other judges bring along, besides what gauntlet.yaml can say.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/verdict.hpp"
#include "support/error.hpp"

namespace gauntlet::inline model {

// Makes one score of several, where the groups' scores are not simply added up.
struct ScoreRule {
  enum class Combine : std::uint8_t { sum, average, min, max };
  enum class Accept : std::uint8_t { if_all, if_any, always };

  std::string group;  // stands for this group's cases, where it has no parts
  std::vector<ScoreRule> parts;
  Combine combine = Combine::sum;
  Accept accept = Accept::always;  // by how many of its parts passed; if not accepted, it scores 0
  bool stops_at_failure = false;
  std::optional<double> flat_score;  // replaces the combined score
  std::optional<double> full_marks;  // where the parts cannot all have theirs at once
};

// What an example submission must do on some cases. MLE and OLE are listed beside RTE and WA.
struct Expectation {
  std::string cases;               // a glob below data/; empty for all
  std::vector<Verdict> permitted;  // for each case; empty permits all
  std::vector<Verdict> required;   // of at least one case; empty requires nothing
  std::optional<double> least_score;
  std::optional<double> most_score;
  bool partial = false;  // must score less than full marks
  std::string message;   // that the checker must give for at least one case
  bool sets_time_limit = false;
  bool needs_time_margin = true;  // where it requires TLE
  Diagnostic place;
};

// Arguments by the name of an input validator; those under "" go to all.
using ValidatorArguments = std::map<std::string, std::vector<std::string>>;

}  // namespace gauntlet::inline model

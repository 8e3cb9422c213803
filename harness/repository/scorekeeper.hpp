// Turns the judge's scores into the points that a service is to show.
#pragma once

#include <vector>

#include "course/policy.hpp"
#include "services/gradescope.hpp"
#include "services/service.hpp"
#include "suite/suite.hpp"

namespace gauntlet {

// Only Gradescope says truly who submitted and when, so only there do the late policy, extensions
// and overrides apply.
class Scorekeeper {
 public:
  Scorekeeper(Service service, const Assignment& assignment, const std::vector<Suite>& suites);

  const std::vector<Choice>& choices() const { return terms_.choices; }

  // Both take a result for each problem.
  Report weighted(Report report) const;
  AdjustedTotal total(const Report& report) const;

 private:
  void read_gradescope_terms(const Assignment& assignment);

  std::vector<ClassProblem> problems_;
  Terms terms_;
  Lateness lateness_;
  bool left_out_overrides_ = false;
};

}  // namespace gauntlet

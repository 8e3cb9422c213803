// The figures and clusters that the overview of a class shows. They only read scores.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "model/result.hpp"

namespace gauntlet::render {

// Returns the totals of the students who submitted something and have a total, in rising order.
std::vector<double> graded_totals(const ClassRecord& course);
// Counts the totals in each tenth of the maximum. Full marks count in the last tenth.
std::vector<std::size_t> count_by_tenths(const std::vector<double>& totals, double max_total);

// How many students passed one group of a problem.
struct PassRate {
  std::string group;
  std::size_t passed = 0;
  std::size_t judged = 0;  // Results with the verdict MISSING or JE do not count.
};
std::vector<PassRate> pass_rates(const Report& report, const ClassRecord& course,
                                 std::size_t problem);

// Students whose results on one problem have something in common. The numbers are indexes into the
// lists of the class.
struct Cluster {
  std::size_t problem = 0;
  std::string label;
  std::vector<std::size_t> students;
};

// Both functions return the largest cluster first. Two students made the same mistake if they have
// the same diagnosis or, without one, if they fail the same case in the same way.
std::vector<Cluster> same_mistakes(const Report& report, const ClassRecord& course);
std::vector<Cluster> identical_sources(const Report& report, const ClassRecord& course);

}  // namespace gauntlet::render

// What the overview counts. Scores are only read here, never worked out.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "model/result.hpp"

namespace gauntlet::render {

// The totals of those who handed something in and have one, in rising order.
std::vector<double> graded_totals(const ClassRecord& course);
// How many of them fall in each tenth of the maximum. Full marks are in the last.
std::vector<std::size_t> count_by_tenths(const std::vector<double>& totals, double max_total);

struct PassRate {
  std::string group;
  std::size_t passed = 0;
  std::size_t judged = 0;  // neither MISSING nor JE
};
std::vector<PassRate> pass_rates(const Report& report, const ClassRecord& course,
                                 std::size_t problem);

struct Cluster {
  std::size_t problem = 0;
  std::string label;
  std::vector<std::size_t> students;
};

// The largest first. By diagnosis, or else by failing the same case in the same way.
std::vector<Cluster> same_mistakes(const Report& report, const ClassRecord& course);
std::vector<Cluster> identical_sources(const Report& report, const ClassRecord& course);

}  // namespace gauntlet::render

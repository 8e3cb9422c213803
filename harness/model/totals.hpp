// The grades that are made from finished results: totals, weighted results, and the points that
// other systems take. Renderers call these functions, and do no arithmetic on scores themselves.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "model/result.hpp"

namespace gauntlet::inline model {

// Returns what a mark earns after its late penalty. A mark that is missing earns 0 so far.
Grade mark_grade(const Mark& mark);
double sum_of_adjustments(const Student& student);

// Whether the student has a total, and no doubt holds it back.
inline bool is_final(const Student& student) { return student.total && !student.unsettled; }

// Returns a student's total, from one result for each problem and their marks and adjustments.
Grade total_grade(const std::vector<ClassProblem>& problems, std::span<const Result> results,
                  const Student& student = {}, std::optional<double> override_score = std::nullopt);
double max_total(const std::vector<ClassProblem>& problems, const std::vector<Mark>& marks = {});

// Returns the result with the points of the problem and of each group multiplied by `weight`.
Result weighted(Result result, double weight);

// Returns the plain sum of the groups that the result lists. It has no score if the result has
// none.
Grade sum_of_groups(const Result& result);

// Returns a total on the scale of the LMS's grade column.
double lms_points(const ClassRecord& course, const LmsSheet& sheet, double total);

// Results as parts with whole points that add up, for a system that takes no fractions.
struct WholePoints {
  struct Part {
    const Result* result;
    GroupResult group;  // A problem that is not the sum of its groups is one group, called "all".
    long score = 0;
    long max_score = 0;
  };
  std::vector<Part> parts;
  long score = 0;
  long max_score = 0;
};

// If some points are fractions and all together are below 100, they are first scaled to 100.
// Rounding never turns a part of the marks into full marks. Every result must have a score.
WholePoints in_whole_points(std::span<const Result> results);

}  // namespace gauntlet::inline model

#include "model/totals.hpp"

#include <algorithm>
#include <cmath>

#include "model/items.hpp"

namespace gauntlet::inline model {
namespace {

Item item_of(const Grade& grade, double weight = 1) {
  return {.points = grade.max_score(), .evidence = grade, .weight = weight};
}

std::vector<GroupResult> groups_that_add_up(const Result& result) {
  constexpr double kRounding = 1e-3;
  const Grade sum = sum_of_groups(result);
  if (std::abs(sum.score().value_or(0) - result.grade.score().value_or(0)) < kRounding &&
      std::abs(sum.max_score() - result.grade.max_score()) < kRounding) {
    return result.groups;
  }
  return {{.name = "all", .verdict = result.verdict, .grade = result.grade}};
}

long whole_score(const Grade& grade, long whole_max) {
  const double score = grade.score().value_or(0);
  if (score >= grade.max_score()) return whole_max;
  const long rounded = std::lround(score / grade.max_score() * static_cast<double>(whole_max));
  return std::max(0L, std::min(rounded, whole_max - 1));
}

}  // namespace

Grade mark_grade(const Mark& mark) {
  return awarded_grade(mark.given.value_or(0), mark.max_score,
                       {.policy = CoursePolicy{mark.late_percent}});
}

double sum_of_adjustments(const Student& student) {
  double sum = 0;
  for (const Adjustment& adjustment : student.adjustments) sum += adjustment.points;
  return tidy_score(sum);
}

Grade total_grade(const std::vector<ClassProblem>& problems, std::span<const Result> results,
                  const Student& student, std::optional<double> override_score) {
  std::vector<Item> items(results.size());
  for (std::size_t i = 0; i < results.size(); ++i) {
    items[i] = item_of(results[i].grade, problems[i].weight);
  }
  for (const Mark& mark : student.marks) items.push_back(item_of(mark_grade(mark)));
  return make_grade(items, {.policy = CoursePolicy{.override_score = override_score,
                                                   .adjustment = sum_of_adjustments(student)}});
}

double max_total(const std::vector<ClassProblem>& problems, const std::vector<Mark>& marks) {
  std::vector<Item> items;
  for (const auto& one : problems) items.push_back({.points = one.max_score, .weight = one.weight});
  for (const Mark& mark : marks) items.push_back({.points = mark.max_score});
  return make_grade(items).max_score();
}

Result weighted(Result result, double weight) {
  result.grade = make_grade({item_of(result.grade, weight)});
  for (GroupResult& group : result.groups) group.grade = make_grade({item_of(group.grade, weight)});
  return result;
}

Grade sum_of_groups(const Result& result) {
  std::vector<Item> items;
  if (!result.grade.score()) items.push_back({.evidence = Awarded{std::nullopt}});
  for (const GroupResult& group : result.groups) items.push_back(item_of(group.grade));
  return make_grade(items);
}

double lms_points(const ClassRecord& course, const LmsSheet& sheet, double total) {
  return course.max_total > 0 ? total * (sheet.points / course.max_total) : 0;
}

WholePoints in_whole_points(std::span<const Result> results) {
  WholePoints whole;
  double points = 0;
  bool has_fractions = false;
  for (const Result& result : results) {
    for (const GroupResult& group : groups_that_add_up(result)) {
      whole.parts.push_back({&result, group});
      points += group.grade.max_score();
      has_fractions |= group.grade.max_score() != std::round(group.grade.max_score());
    }
  }
  const double scale = has_fractions && points < 100 ? 100 / points : 1;
  double exact_max = 0;
  for (WholePoints::Part& part : whole.parts) {
    // Rounding the running total makes three thirds of 100 add up to 100.
    exact_max += part.group.grade.max_score() * scale;
    part.max_score = std::lround(exact_max) - whole.max_score;
    part.score = whole_score(part.group.grade, part.max_score);
    whole.max_score += part.max_score;
    whole.score += part.score;
  }
  return whole;
}

}  // namespace gauntlet::inline model

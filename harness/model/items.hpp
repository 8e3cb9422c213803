// Items, which are the things that earn points, and the one function that makes a Grade of them.
//
// The function is used at every level. The cases of a group are one item, a problem has an item
// for each group, and a student's total has an item for each problem.
//
// To give points for something new, add its struct to `Evidence` and an `assess` function for it
// in items.cpp. Then add the item where its level lists them: model/scoring.cpp for a problem, or
// model/totals.cpp for a student's total.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "model/grade.hpp"
#include "model/problem.hpp"
#include "model/result.hpp"

namespace gauntlet::inline model {

// The result of each case of a group. Both must outlive the item.
struct CaseRuns {
  const Group* group;
  std::span<const CaseResult> results;
};

// A score that is given as a number. Without one, the whole grade has no score.
struct Awarded {
  std::optional<double> score;
};

// The reason for an item's score. A Grade stands for a part that has been graded already.
using Evidence = std::variant<Awarded, CaseRuns, Grade>;

struct Item {
  std::string name;   // A ScoreRule refers to the item by this name.
  double points = 0;  // The most that the item can earn.
  Evidence evidence;
  double weight = 1;  // It multiplies both the points and the score.
};

// What a course does to the score that was earned. An adjustment comes after the late penalty, and
// cannot take a score below 0. An override replaces both.
struct CoursePolicy {
  double late_percent = 0;
  std::optional<double> override_score;
  double adjustment = 0;
};

struct GradeRules {
  const ScoreRule* combine = nullptr;  // Without a rule, the items' scores add up.
  std::optional<CoursePolicy> policy;
};

// Assesses each item, combines the weighted scores, and then applies the policy.
Grade make_grade(const std::vector<Item>& items, const GradeRules& rules = {});

// Returns the grade of a single item with this score.
Grade awarded_grade(std::optional<double> score, double points, const GradeRules& rules = {});

// Rounds to six decimals, so that three thirds of 100 are 100 and not 99.99999999999999. Every
// number in a Grade is rounded in this way.
double tidy_score(double score);

}  // namespace gauntlet::inline model

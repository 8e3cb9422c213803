// Late penalties, overrides and totals: the pure last step of grading.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "grading/assignment.hpp"
#include "model/result.hpp"

namespace gauntlet::grading {

// The assignment's rules as they hold for one student.
struct Terms {
  std::optional<Instant> deadline;
  bool extended = false;
  LatePolicy late;
  std::string time_zone;
  std::vector<Override> overrides;
  std::vector<Choice> choices;
};

// Of several deadlines, the latest counts.
void extend(Terms& terms, Instant until);

// `names` are those by which the file mentions the student, spelt as it does.
Terms terms_for(const Assignment& assignment, const std::vector<std::string>& names);

struct Lateness {
  std::string submitted;  // the time, in the assignment's zone
  bool late = false;
  double percent = 0;
  std::string words;  // "2 days late: 20% off"
};

// Marked late with no time, only a penalty that holds whatever the time is taken.
Lateness lateness_of(const Terms& terms, std::optional<Instant> time, bool marked_late = false);

// Moves the judge's score to `grading`, and sets `score` to what the penalty or override leaves.
void apply_policy(const Terms& terms, const Lateness& lateness, Result& result);

// Sets the student's totals from one result for each problem, and any override of the total.
void add_up(const Terms& terms, const std::vector<ClassProblem>& problems,
            std::span<const Result> results, Student& student);

}  // namespace gauntlet::grading

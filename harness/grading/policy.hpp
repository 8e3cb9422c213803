// An assignment's deadlines, late penalties and overrides, as they apply to one student. This file
// decides which rules apply, and model/items.hpp computes the grade from them.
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
  bool extended = false;  // The student has an extension.
  LatePolicy late;
  std::string time_zone;
  std::vector<Override> overrides;
  std::vector<Choice> choices;
  std::vector<Adjustment> adjustments;
};

// Gives the student an extension. If there are several deadlines, the latest counts.
void extend(Terms& terms, Instant until);

// `names` are the student's names or ids, spelt exactly as the assignment file spells them.
Terms terms_for(const Assignment& assignment, const std::vector<std::string>& names);

// Notes on the student's line which deadline and which adjustments they have.
void describe_terms(const Terms& terms, Student& student);

// How late a submission was, and which share of its score that costs.
struct Lateness {
  std::string submitted;  // The time, in the assignment's zone.
  bool late = false;
  double percent = 0;
  std::string words;  // For example "5 hours late: 10% off".
};

// An LMS may mark a submission as late and give no time. Then the only penalty is the part that
// would be the same at any time.
Lateness lateness_of(const Terms& terms, std::optional<Instant> time, bool marked_late = false);

// Gives the result the grade that follows from its raw score under these terms, and notes why. A
// second call replaces the effect of the first.
void apply_policy(const Terms& terms, const Lateness& lateness, Result& result);

// Sets the student's totals from one result for each problem, and from their marks and adjustments.
// An override of the total counts here, and it settles any doubt.
void add_up(const Terms& terms, const std::vector<ClassProblem>& problems,
            std::span<const Result> results, Student& student);

// Gives each fix the entry of `overrides` that would set its score, where that is a gain. An
// override gets no late penalty, so the entry has it taken off.
void offer_overrides(const ClassRecord& course, const Student& student, std::span<Result> results);

// Tells the notices that keep a grade back from the student's other notices.
void mark_urgent_notices(std::span<const Result> results, Student& student);
// Leaves a student unsettled who lacks a mark. Call it after every other doubt has been raised.
void await_marks(Student& student);

}  // namespace gauntlet::grading

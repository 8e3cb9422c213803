#include "grading/policy.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grading/enrolment/member.hpp"
#include "model/items.hpp"
#include "model/totals.hpp"
#include "support/yaml/writer.hpp"

namespace gauntlet::grading {
namespace {

constexpr Instant kMinute = 60;
constexpr Instant kHour = 60 * kMinute;
constexpr Instant kDay = 24 * kHour;

std::size_t periods_begun(Instant delay, Instant unit) {
  return static_cast<std::size_t>((delay + unit - 1) / unit);
}

// Returns the true delay, to the minute that has begun: "32 hours 5 minutes".
std::string delay_words(Instant delay) {
  constexpr std::size_t kMostHours = 72;
  const std::size_t minutes = periods_begun(delay, kMinute);
  const std::size_t days = minutes / 60 < kMostHours ? 0 : minutes / 60 / 24;
  const std::size_t hours = minutes / 60 - 24 * days;
  std::vector<std::string> parts;
  if (days > 0) parts.push_back(plural(days, "day"));
  if (hours > 0) parts.push_back(plural(hours, "hour"));
  if (minutes % 60 > 0) parts.push_back(plural(minutes % 60, "minute"));
  return join(parts, " ");
}

double percent_for(Instant delay, const LatePolicy& late) {
  if (late.zero_after_days && static_cast<double>(delay) > *late.zero_after_days * kDay) return 100;
  return std::min(late.max_percent,
                  late.percent +
                      late.percent_per_day * static_cast<double>(periods_begun(delay, kDay)) +
                      late.percent_per_hour * static_cast<double>(periods_begun(delay, kHour)));
}

std::string with_penalty(const std::string& words, double percent) {
  return percent > 0 ? fmt::format("{}: {}% off", words, format_number(percent)) : words;
}

Lateness lateness_without_time(const Terms& terms) {
  // With a grace period or an extension, the submission may not be late at all.
  const bool certain = !terms.extended && terms.late.grace_minutes == 0;
  const double percent = certain ? std::min(terms.late.percent, terms.late.max_percent) : 0;
  return {.late = certain, .percent = percent, .words = with_penalty("marked late", percent)};
}

// An empty name finds the override of the total.
const Override* find_override(const Terms& terms, const std::string& problem) {
  const auto found = std::ranges::find_if(
      terms.overrides, [&](const Override& one) { return one.problem.name == problem; });
  return found == terms.overrides.end() ? nullptr : &*found;
}

std::optional<double> score_of(const Override* set) {
  return set != nullptr ? std::optional(set->score) : std::nullopt;
}

// The share that lateness takes from marks. They are for all the work, so each problem that was
// submitted counts by its points.
double late_percent_of(const std::vector<ClassProblem>& problems, std::span<const Result> results) {
  double points = 0;
  double lost = 0;
  double latest = 0;
  for (std::size_t i = 0; i < results.size(); ++i) {
    if (results[i].verdict == Verdict::MISSING) continue;
    const double worth = problems[i].weight * results[i].grade.max_score();
    points += worth;
    lost += worth * results[i].grading.late_percent;
    latest = std::max(latest, results[i].grading.late_percent);
  }
  return points > 0 ? tidy_score(lost / points) : latest;
}

}  // namespace

void extend(Terms& terms, Instant until) {
  terms.deadline = std::max(terms.deadline.value_or(until), until);
  terms.extended = true;
}

Terms terms_for(const Assignment& assignment, const std::vector<std::string>& names) {
  const auto is_meant = [&](const Mention& student) { return has(names, student.name); };
  Terms terms{
      .deadline = assignment.deadline, .late = assignment.late, .time_zone = assignment.time_zone};
  for (const Extension& extension : assignment.extensions) {
    if (is_meant(extension.student)) extend(terms, extension.until);
  }
  for (const Override& one : assignment.overrides) {
    if (is_meant(one.student)) terms.overrides.push_back(one);
  }
  for (const Choice& one : assignment.choices) {
    if (is_meant(one.student)) terms.choices.push_back(one);
  }
  for (const AssignedAdjustment& one : assignment.adjustments) {
    if (is_meant(one.student)) terms.adjustments.push_back(one.adjustment);
  }
  return terms;
}

void describe_terms(const Terms& terms, Student& student) {
  if (terms.deadline) student.deadline = format_time(*terms.deadline, terms.time_zone);
  student.extended = terms.extended;
  student.adjustments = terms.adjustments;
}

Lateness lateness_of(const Terms& terms, std::optional<Instant> time, bool marked_late) {
  if (!time) return marked_late ? lateness_without_time(terms) : Lateness{};
  Lateness lateness;
  if (!terms.time_zone.empty()) lateness.submitted = format_time(*time, terms.time_zone);
  if (!terms.deadline) {
    if (marked_late) lateness = lateness_without_time(terms);
    return lateness;
  }
  const Instant delay = *time - *terms.deadline;
  if (static_cast<double>(delay) <= terms.late.grace_minutes * kMinute) return lateness;
  lateness.late = true;
  lateness.percent = percent_for(delay, terms.late);
  lateness.words = with_penalty(delay_words(delay) + " late", lateness.percent);
  return lateness;
}

void apply_policy(const Terms& terms, const Lateness& lateness, Result& result) {
  const Override* const set = find_override(terms, result.problem);
  result.grade = awarded_grade(result.grade.raw_score(), result.grade.max_score(),
                               {.policy = CoursePolicy{lateness.percent, score_of(set)}});
  result.grading.submitted = lateness.submitted;
  result.grading.lateness = lateness.words;
  result.grading.late_percent = lateness.percent;
  result.grading.override_reason = set != nullptr ? set->reason : "";
  if (set != nullptr) result.grading.unsettled = false;
}

void add_up(const Terms& terms, const std::vector<ClassProblem>& problems,
            std::span<const Result> results, Student& student) {
  const Override* const set = find_override(terms, "");
  const auto has_program = [](const Result& one) { return one.verdict != Verdict::MISSING; };
  if (std::ranges::any_of(results, has_program)) {
    for (Mark& mark : student.marks) mark.late_percent = late_percent_of(problems, results);
  }
  const Grade total = total_grade(problems, results, student, score_of(set));
  student.total = total.score();
  student.raw_total = total.raw_score();
  for (const Result& result : results) student.unsettled |= result.grading.unsettled;
  if (set == nullptr) return;
  student.override_reason = set->reason;
  student.unsettled = false;
}

void offer_overrides(const ClassRecord& course, const Student& student, std::span<Result> results) {
  for (Result& result : results) {
    if (!result.fix) continue;
    result.fix->override_entry.clear();
    const bool is_set = !result.grading.override_reason.empty() || !student.override_reason.empty();
    const double late = result.grading.late_percent;
    const std::optional<double> score =
        awarded_grade(result.fix->score, result.grade.max_score(), {.policy = CoursePolicy{late}})
            .score();
    if (course.partial || is_set || !score || score <= result.grade.score()) continue;
    // The student reads the reason, so it says nothing of the edit.
    result.fix->override_entry = fmt::format(
        "- {{student: {}, problem: {}, score: {}, reason: \"Scored as if a small mistake were "
        "fixed{}.\"}}",
        yaml_string(student.id), yaml_string(result.problem), format_number(*score, 6),
        late > 0 ? fmt::format(", less {}% for lateness", format_number(late)) : "");
  }
}

void mark_urgent_notices(std::span<const Result> results, Student& student) {
  const bool waits = !is_final(student);
  for (Notice& notice : student.notices) {
    const auto is_about_doubt = [&](const Result& result) {
      return result.problem == notice.problem &&
             (result.grading.unsettled || result.grading.kept || !result.grade.score());
    };
    notice.holds_back =
        waits && (notice.holds_back || std::ranges::any_of(results, is_about_doubt));
  }
  if (std::ranges::any_of(student.notices, &Notice::holds_back)) return;
  for (Notice& notice : student.notices) notice.holds_back = waits;
}

void await_marks(Student& student) {
  std::vector<std::string> missing;
  for (const Mark& mark : student.marks) {
    if (!mark.given) missing.push_back(mark.name);
  }
  if (missing.empty() || !student.override_reason.empty()) return;
  unsettle(student, {.text = "No mark yet for " + join(missing, ", "),
                     .remedy = "Write it in the marks file, even if it is 0, and grade "
                               "again. Add a row for a student who has none."});
}

}  // namespace gauntlet::grading

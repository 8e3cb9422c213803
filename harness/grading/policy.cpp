#include "grading/policy.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace gauntlet::grading {
namespace {

constexpr Instant kMinute = 60;
constexpr Instant kHour = 60 * kMinute;
constexpr Instant kDay = 24 * kHour;

double to_millionths(double points) { return std::round(points * 1e6) / 1e6; }

std::size_t begun(Instant delay, Instant unit) {
  return static_cast<std::size_t>((delay + unit - 1) / unit);
}

// Rounded up, in a unit that shows how the penalty came about.
std::string delay_words(Instant delay, const LatePolicy& late) {
  if (delay < kHour) return plural(begun(delay, kMinute), "minute");
  if (delay < kDay || late.percent_per_hour > 0) return plural(begun(delay, kHour), "hour");
  return plural(begun(delay, kDay), "day");
}

double percent_for(Instant delay, const LatePolicy& late) {
  if (late.zero_after_days && static_cast<double>(delay) > *late.zero_after_days * kDay) return 100;
  return std::min(late.max_percent,
                  late.percent + late.percent_per_day * static_cast<double>(begun(delay, kDay)) +
                      late.percent_per_hour * static_cast<double>(begun(delay, kHour)));
}

std::string with_penalty(const std::string& words, double percent) {
  return percent > 0 ? fmt::format("{}: {}% off", words, format_number(percent)) : words;
}

Lateness lateness_without_time(const Terms& terms) {
  // Within a grace period or an extension, even being late depends on the time.
  const bool certain = !terms.extended && terms.late.grace_minutes == 0;
  const double percent = certain ? std::min(terms.late.percent, terms.late.max_percent) : 0;
  return {.late = certain, .percent = percent, .words = with_penalty("marked late", percent)};
}

const Override* find_override(const Terms& terms, const std::string& problem) {
  const auto found = std::find_if(terms.overrides.begin(), terms.overrides.end(),
                                  [&](const Override& one) { return one.problem.name == problem; });
  return found == terms.overrides.end() ? nullptr : &*found;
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
  return terms;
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
  lateness.words = with_penalty(delay_words(delay, terms.late) + " late", lateness.percent);
  return lateness;
}

void apply_policy(const Terms& terms, const Lateness& lateness, Result& result) {
  Grading grading = result.grading.value_or(Grading{.raw_score = result.score});
  grading.submitted = lateness.submitted;
  grading.lateness = lateness.words;
  grading.late_percent = lateness.percent;
  grading.penalty = to_millionths(grading.raw_score.value_or(0) * lateness.percent / 100);
  grading.override_reason.clear();
  result.score = grading.raw_score;
  if (const Override* const set = find_override(terms, result.problem)) {
    result.score = set->score;
    grading.override_reason = set->reason;
    grading.penalty = 0;
    grading.unsettled = false;
  } else if (grading.raw_score) {
    result.score = to_millionths(*grading.raw_score - grading.penalty);
  }
  result.grading = std::move(grading);
}

void add_up(const Terms& terms, const std::vector<ClassProblem>& problems,
            std::span<const Result> results, Student& student) {
  const auto add = [](std::optional<double>& sum, std::optional<double> score, double weight) {
    sum = sum && score ? std::optional(*sum + weight * *score) : std::nullopt;
  };
  student.total = student.raw_total = 0;
  for (std::size_t i = 0; i < results.size(); ++i) {
    const Result& result = results[i];
    add(student.total, result.score, problems[i].weight);
    add(student.raw_total, result.grading ? result.grading->raw_score : result.score,
        problems[i].weight);
    if (result.grading && result.grading->unsettled) student.unsettled = true;
  }
  if (student.total) student.total = to_millionths(*student.total);
  if (student.raw_total) student.raw_total = to_millionths(*student.raw_total);
  if (const Override* const set = find_override(terms, "")) {
    student.total = set->score;
    student.override_reason = set->reason;
    student.unsettled = false;
  }
}

double max_total(const std::vector<ClassProblem>& problems) {
  double total = 0;
  for (const ClassProblem& problem : problems) total += problem.weight * problem.max_score;
  return to_millionths(total);
}

}  // namespace gauntlet::grading

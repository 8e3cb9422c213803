#include "grading/time_doubts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string>

#include "grading/enrolment/attempt_order.hpp"
#include "grading/enrolment/attempt_times.hpp"
#include "source/programs.hpp"
#include "support/text.hpp"

namespace gauntlet::grading {
namespace {

bool may_hold_answer(const ProblemAttempt& attempt) {
  const auto* const doubt = std::get_if<Doubtful>(&attempt.match);
  return selection_of(attempt.match) != nullptr || (doubt != nullptr && doubt->concerns_code);
}

// Returns an attempt that would count instead of `chosen` if their order were the other way round.
const Upload* unordered_rival(CountedAttempt rule, const ClassMember& member,
                              const std::vector<ProblemAttempt>& attempts,
                              const ProblemAttempt& chosen) {
  if (rule == CountedAttempt::best) return nullptr;
  const Upload& own = member.attempts[chosen.number];
  for (const ProblemAttempt& attempt : attempts) {
    const Upload& other = member.attempts[attempt.number];
    if (!may_hold_answer(attempt) || other.origin.download == own.origin.download) continue;
    if (rule == CountedAttempt::last_on_time && attempt.lateness.late != chosen.lateness.late) {
      continue;
    }
    const bool is_in_order = rule == CountedAttempt::first
                                 ? is_known_before(own, other, member.terms)
                                 : is_known_before(other, own, member.terms);
    if (!is_in_order) return &other;
  }
  return nullptr;
}

// The time of work that nothing dates often settles the order, so that alone is asked for first.
std::vector<const Upload*> worth_asking_for(std::vector<const Upload*> uploads) {
  source::keep_if_any(uploads, [](const Upload* upload) {
    return !upload->time || upload->time_row == TimeRow::for_everyone;
  });
  source::keep_if_any(
      uploads, [](const Upload* upload) { return !upload->time && !is_marked_by_lms(*upload); });
  return uploads;
}

bool depends_on_unknown_time(const Upload& upload, const Terms& terms, bool must_be_on_time) {
  if (upload.time && terms.deadline) return false;
  const LatePolicy& late = terms.late;
  const bool grows = late.percent_per_day > 0 || late.percent_per_hour > 0 || late.zero_after_days;
  const bool matters = grows || late.percent > 0 || must_be_on_time;
  if (!is_marked_by_lms(upload)) return matters;
  const bool may_be_on_time = terms.extended || late.grace_minutes > 0;
  return upload.marked_late && (grows || (may_be_on_time && matters));
}

}  // namespace

std::optional<Notice> doubt_about_lateness(const ClassList& list, const ClassMember& member,
                                           const Upload& upload, bool must_be_on_time) {
  const Terms& terms = member.terms;
  if (list.downloads.size() < 2 || (!terms.deadline && !list.has_late_marks) ||
      !depends_on_unknown_time(upload, terms, must_be_on_time)) {
    return std::nullopt;
  }
  std::vector<std::string> steps;
  if (!terms.deadline) steps.emplace_back("Add 'deadline' to the assignment.");
  if (!upload.time) steps.push_back(times_remedy(member.student.id, {&upload}));
  const std::string work = fmt::format("their work in '{}'", upload.origin.download);
  return Notice{.text = upload.marked_late ? "It is not known how late " + work + " is"
                                           : "It is not known whether " + work + " is late",
                .remedy = join(steps, " ")};
}

std::optional<Notice> doubt_about_times(const ClassList& list, CountedAttempt rule,
                                        const ClassMember& member,
                                        const std::vector<ProblemAttempt>& attempts,
                                        const std::vector<ProblemAttempt>& counted) {
  const bool must_be_on_time =
      rule == CountedAttempt::last_on_time && std::ranges::count_if(attempts, may_hold_answer) > 1;
  for (const ProblemAttempt& chosen : counted) {
    if (selection_of(chosen.match) == nullptr) continue;
    const Upload& own = member.attempts[chosen.number];
    if (const Upload* const rival = unordered_rival(rule, member, attempts, chosen)) {
      return Notice{
          .text = fmt::format("It is not known whether their work in '{}' or in '{}' came first",
                              rival->origin.download, own.origin.download),
          .remedy = times_remedy(member.student.id, worth_asking_for({rival, &own}))};
    }
    if (auto doubt = doubt_about_lateness(list, member, own, must_be_on_time)) return doubt;
  }
  return std::nullopt;
}

}  // namespace gauntlet::grading

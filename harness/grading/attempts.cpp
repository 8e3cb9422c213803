#include "grading/attempts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "grading/enrolment/attempt_order.hpp"
#include "grading/student_notices.hpp"
#include "grading/time_doubts.hpp"
#include "support/printable.hpp"

namespace gauntlet::grading {
namespace {

constexpr std::size_t kMostListedFiles = 30;

bool is_doubtful(const Match& match) { return std::holds_alternative<Doubtful>(match); }

// Tells the teacher about the files of an attempt that were refused or not graded.
void note_unused_files(const Work& work, const Matching& matching, std::size_t choices,
                       Student& student) {
  constexpr std::size_t kMostRefusals = 5;
  for (std::size_t i = 0; i < std::min(work.refused.size(), kMostRefusals); ++i) {
    const bool more = i + 1 == kMostRefusals && work.refused.size() > kMostRefusals;
    add_notice(
        student,
        {.text = fmt::format(
             "'{}' {}{}", excerpt(work.refused[i].name, 200), work.refused[i].reason,
             more ? fmt::format("; {} more were refused", work.refused.size() - i - 1) : ""),
         .remedy = "It was left out. If it is needed, ask the student for the plain files."});
  }
  for (const auto* files : {&matching.unused_programs, &matching.other_files}) {
    for (const std::string& file : *files) {
      if (student.unused_files.size() < kMostListedFiles && !has(student.unused_files, file)) {
        student.unused_files.push_back(file);
      }
    }
  }
  // If a match is doubtful, the notice about that problem names the files already.
  if (matching.unused_programs.empty() || std::ranges::any_of(matching.matches, is_doubtful)) {
    return;
  }
  // The teacher has chosen the file for every problem.
  if (choices >= matching.matches.size()) return;
  add_notice(student, {.text = "Not graded: " + excerpt(join(matching.unused_programs, ", "), 300),
                       .remedy = choice_remedy(student, "PROBLEM")});
}

void note_match(const std::string& problem, const Match& match, Student& student) {
  if (std::holds_alternative<Chosen>(match) || std::holds_alternative<Failed>(match)) return;
  std::string remedy = choice_remedy(student, problem);
  if (is_doubtful(match)) remedy = doubt_remedy(student, problem);
  if (std::holds_alternative<Absent>(match)) remedy = "It scores 0, unless you add an override.";
  add_notice(student, {problem, as_sentence(reason_of(match)), std::move(remedy)});
}

void note_time(const ProblemAttempt& attempt, bool expects_times, Student& student) {
  if (!attempt.lacks_time || selection_of(attempt.match) == nullptr) return;
  if (!attempt.marked_late && !expects_times) return;
  add_notice(
      student,
      {.text = attempt.marked_late
                   ? "Marked late with no time, so no penalty that depends on the time was taken"
                   : "No submission time is known, so the work counts as on time",
       .remedy = attempt.marked_late
                     ? "Add the time to the CSV that 'times' names in the assignment."
                     : "If the roster is older than their work, download it again. Otherwise add "
                       "the time to the CSV that 'times' names in the assignment."});
}

// Lists the files of all attempts. A file of an attempt that does not count is left out.
void list_files(const std::vector<std::shared_ptr<OpenAttempt>>& attempts,
                const std::vector<CountedAttempts>& chosen, const GradingRun& run,
                const ClassMember& member, Student& student) {
  constexpr std::size_t kMostLeftOut = 200;
  const auto counts = [&](std::size_t number, const std::string& problem) {
    for (std::size_t i = 0; i < chosen.size(); ++i) {
      if (run.suites[i].problem.name != problem) continue;
      return std::ranges::count(chosen[i].counted, number, &ProblemAttempt::number) > 0;
    }
    return false;
  };
  std::size_t left_out = 0;
  for (std::size_t number = 0; number < attempts.size(); ++number) {
    for (FileUse& file : attempts[number]->matching.files) {
      if (file.use != Use::left_out && !counts(number, file.problem)) {
        file.use = Use::left_out;
        file.reason = "is in an attempt that does not count";
        if (run.list.downloads.size() > 1) {
          file.reason += fmt::format(", from '{}'", member.attempts[number].origin.download);
        }
      }
      file.attempt = attempts.size() > 1 ? number + 1 : 0;
      if (file.use != Use::left_out || ++left_out <= kMostLeftOut) student.files.push_back(file);
    }
  }
  if (left_out <= kMostLeftOut) return;
  student.files.push_back(
      {.name = plural(left_out - kMostLeftOut, "more file"), .reason = "are too many to list"});
}

void hold_back(const std::optional<Notice>& doubt, Student& student) {
  if (!doubt) return;
  student.unsettled = true;
  add_notice(student, {.text = doubt->text, .remedy = doubt->remedy, .holds_back = true});
}

// A student may send only a report, which is marked by hand. It is as late as its attempt.
void time_marks(const GradingRun& run, const ClassMember& member,
                const std::vector<CountedAttempts>& chosen, Student& student) {
  const Upload& last = member.attempts.back();
  for (Mark& mark : student.marks) {
    mark.late_percent = lateness_of(member.terms, last.time, last.marked_late).percent;
  }
  const auto has_program = [](const CountedAttempts& attempts) {
    return selection_of(attempts.counted.front().match) != nullptr;
  };
  if (student.marks.empty() || std::ranges::any_of(chosen, has_program)) return;
  hold_back(doubt_about_lateness(run.list, member, last), student);
}

// A student who corrects one file may send only that one again.
bool lacks_module(const source::Sources& sources, const fs::path& module) {
  const auto is_it = [&](const auto& file) {
    return fs::path(file.first).filename() == module.filename();
  };
  return std::ranges::none_of(sources.files, is_it) && sources.mentions(module.stem().native());
}

std::vector<const ProblemAttempt*> chosen_by_rule(std::vector<const ProblemAttempt*> attempts,
                                                  CountedAttempt rule) {
  if (rule == CountedAttempt::best) return attempts;
  if (rule == CountedAttempt::last_on_time) {
    source::keep_if_any(attempts, [](const auto* one) { return !one->lateness.late; });
  }
  return {rule == CountedAttempt::first ? attempts.front() : attempts.back()};
}

}  // namespace

CountedAttempts counted_attempts(const std::vector<ProblemAttempt>& attempts, CountedAttempt rule) {
  std::vector<const ProblemAttempt*> left;
  left.reserve(attempts.size());
  for (const ProblemAttempt& attempt : attempts) left.push_back(&attempt);
  const auto has_failed = [](const auto* one) {
    return std::holds_alternative<Failed>(one->match);
  };
  const auto has_file = [](const auto* one) { return selection_of(one->match) != nullptr; };
  if (source::keep_if_any(left, has_failed)) return {{*left.back()}};
  source::keep_if_any(left,
                      [&](const auto* one) { return has_file(one) || is_doubtful(one->match); });
  const std::vector<const ProblemAttempt*> possible = chosen_by_rule(left, rule);
  if (!source::keep_if_any(left, has_file)) {
    ProblemAttempt without_file = *left.back();
    without_file.lateness = {};
    return {{std::move(without_file)}};
  }
  CountedAttempts chosen;
  for (const ProblemAttempt* one : chosen_by_rule(left, rule)) chosen.counted.push_back(*one);
  for (const ProblemAttempt* one : possible) {
    if (is_doubtful(one->match)) chosen.passed_over.push_back(std::get<Doubtful>(one->match));
  }
  const Selection* const graded = selection_of(chosen.counted.front().match);
  if (rule == CountedAttempt::best || graded == nullptr) return chosen;
  for (const ProblemAttempt* one : left) {
    const Selection* const other = selection_of(one->match);
    if (other == nullptr) continue;
    if (graded->may_be_stray && other->file != graded->file) chosen.displaced = other->file;
    for (const auto& [name, text] : other->sources.files) {
      if (name != other->sources.main && lacks_module(graded->sources, name)) {
        chosen.displaced = name;
      }
    }
  }
  return chosen;
}

std::vector<CountedAttempts> choose_attempts(const GradingRun& run, const ClassMember& member,
                                             Student& student) {
  const Terms& terms = member.terms;
  if (member.attempts.empty()) {
    const auto is_set = [&](const Suite& one) { return is_overridden(terms, one.problem.name); };
    if (!std::ranges::all_of(run.suites, is_set)) {
      add_notice(student,
                 {.text = "Nothing was handed in",
                  .remedy = student.unsettled ? "See their other notices."
                                              : "It scores 0, unless you add an override."});
    }
    return {run.suites.size(), {{ProblemAttempt{.match = Absent{"nothing was handed in"}}}}};
  }
  std::vector<std::shared_ptr<OpenAttempt>> opened;
  std::vector<std::vector<ProblemAttempt>> attempts(run.suites.size());
  for (const Upload& upload : member.attempts) {
    const auto attempt = std::make_shared<OpenAttempt>(run.resources.store.scratch());
    const Work work =
        open_attempt(upload, attempt->scratch.path(), run.assignment.encodings, run.list.excluded);
    attempt->matching = run.judge.match(work, terms.choices);
    note_unused_files(work, attempt->matching, terms.choices.size(), student);
    const bool lacks_time = !upload.time && (upload.marked_late || !is_marked_by_lms(upload));
    for (std::size_t problem = 0; problem < attempts.size(); ++problem) {
      attempts[problem].push_back({std::move(attempt->matching.matches[problem]),
                                   lateness_of(terms, upload.time, upload.marked_late), lacks_time,
                                   upload.marked_late, opened.size(), attempt});
    }
    opened.push_back(attempt);
  }
  std::vector<CountedAttempts> chosen;
  for (std::size_t problem = 0; problem < attempts.size(); ++problem) {
    const std::string& name = run.suites[problem].problem.name;
    CountedAttempts& of_problem =
        chosen.emplace_back(counted_attempts(attempts[problem], run.assignment.attempt));
    const auto is_for_problem = [&](const Choice& choice) { return choice.problem.name == name; };
    if (std::ranges::any_of(terms.choices, is_for_problem)) of_problem.passed_over.clear();
    if (is_overridden(terms, name)) continue;
    const std::optional<Notice> open_time = doubt_about_times(
        run.list, run.assignment.attempt, member, attempts[problem], of_problem.counted);
    hold_back(open_time, student);
    for (const ProblemAttempt& attempt : of_problem.counted) {
      note_match(name, attempt.match, student);
      if (!open_time) note_time(attempt, run.list.expects_times, student);
    }
    for (const Doubtful& doubt : of_problem.passed_over) note_match(name, doubt, student);
  }
  list_files(opened, chosen, run, member, student);
  time_marks(run, member, chosen, student);
  return chosen;
}

}  // namespace gauntlet::grading

#include "grading/grade_student.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "explain/search.hpp"
#include "model/items.hpp"
#include "render/details.hpp"
#include "support/printable.hpp"
#include "support/yaml/writer.hpp"

namespace gauntlet::grading {
namespace {

constexpr std::size_t kMostListedFiles = 30;

std::string as_sentence(std::string text) {
  if (!text.empty() && text.front() >= 'a' && text.front() <= 'z') text.front() -= 'a' - 'A';
  return text;
}

void add_notice(Student& student, Notice notice) {
  const bool known =
      std::any_of(student.notices.begin(), student.notices.end(), [&](const Notice& other) {
        return other.problem == notice.problem && other.text == notice.text;
      });
  if (!known) student.notices.push_back(std::move(notice));
}

std::string choice_remedy(const Student& student, const std::string& problem) {
  return fmt::format(
      "To choose the file, add {{student: {}, problem: {}, file: NAME}} to 'choices' in the "
      "assignment.",
      yaml_string(student.id), problem);
}

void note_leftovers(const Work& work, const Matching& matching, Student& student) {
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
  // A problem's own notice names the files already.
  const bool told =
      std::any_of(matching.matches.begin(), matching.matches.end(),
                  [](const Match& match) { return std::holds_alternative<Doubtful>(match); });
  if (matching.unused_programs.empty() || told) return;
  add_notice(student, {.text = "Not graded: " + excerpt(join(matching.unused_programs, ", "), 300),
                       .remedy = choice_remedy(student, "PROBLEM")});
}

// Attempts without a file for the problem do not count for it.
std::vector<Entry> counted_entries(std::vector<Entry> entries, CountedAttempt rule) {
  const auto keep_if_any = [&](const auto& fits) {
    if (std::none_of(entries.begin(), entries.end(), fits)) return false;
    std::erase_if(entries, [&](const Entry& entry) { return !fits(entry); });
    return true;
  };
  if (keep_if_any([](const Entry& entry) { return std::holds_alternative<Failed>(entry.match); })) {
    return {entries.back()};
  }
  if (!keep_if_any([](const Entry& entry) { return selection_of(entry.match) != nullptr; })) {
    keep_if_any([](const Entry& entry) { return std::holds_alternative<Doubtful>(entry.match); });
    return {entries.back()};
  }
  if (rule == CountedAttempt::best) return entries;
  if (rule == CountedAttempt::last_on_time) {
    keep_if_any([](const Entry& entry) { return !entry.lateness.late; });
  }
  return {rule == CountedAttempt::first ? entries.front() : entries.back()};
}

void note_match(const std::string& problem, const Match& match, Student& student) {
  if (std::holds_alternative<Chosen>(match) || std::holds_alternative<Failed>(match)) return;
  std::string remedy = choice_remedy(student, problem);
  if (std::holds_alternative<Doubtful>(match))
    remedy += " To set the score instead, add an override.";
  if (std::holds_alternative<Absent>(match)) remedy = "It scores 0, unless you add an override.";
  add_notice(student, {problem, as_sentence(reason_of(match)), std::move(remedy)});
}

void note_time(const Entry& entry, bool expects_times, Student& student) {
  if (!entry.lacks_time || selection_of(entry.match) == nullptr ||
      (!entry.marked_late && !expects_times))
    return;
  add_notice(
      student,
      {.text = entry.marked_late
                   ? "Marked late with no time, so no penalty that depends on the time was taken"
                   : "No submission time is known, so the work counts as on time",
       .remedy = "Add the time to the CSV that 'times' names in the assignment."});
}

bool is_overridden(const Terms& terms, const std::string& problem) {
  return std::any_of(terms.overrides.begin(), terms.overrides.end(), [&](const Override& set) {
    return set.problem.name == problem || set.problem.name.empty();
  });
}

bool has_choice(const Terms& terms, const std::string& problem) {
  return std::any_of(terms.choices.begin(), terms.choices.end(),
                     [&](const Choice& choice) { return choice.problem.name == problem; });
}

// Students who fail the same case in the same way have likely made the same mistake.
std::string failure_signature(const Result& result) {
  const GroupResult* const group = render::first_failure(result);
  const CaseResult* const failed = group != nullptr ? render::first_failure(*group) : nullptr;
  if (failed == nullptr || failed->verdict == Verdict::JE) return "";
  // The messages of other verdicts hold measurements, which differ from run to run.
  const bool quoted = failed->verdict == Verdict::WA || failed->verdict == Verdict::RTE;
  return fmt::format("{} on {}/{}{}", as_sentence(render::verdict_words(failed->verdict)),
                     group->name, failed->name, quoted ? ": " + excerpt(failed->message, 160) : "");
}

}  // namespace

StudentGrader::StudentGrader(compile::Resources& resources, const Assignment& assignment,
                             const std::vector<Suite>& suites, const ClassList& list,
                             judge::JudgeOptions judge_options)
    : resources_(resources),
      assignment_(assignment),
      suites_(suites),
      list_(list),
      judge_(resources, assignment, suites, std::move(judge_options)) {}

std::vector<std::vector<Entry>> StudentGrader::choose(const ClassMember& member, Student& student) {
  const Terms& terms = member.terms;
  if (member.attempts.empty()) {
    add_notice(student, {.text = "Nothing was handed in",
                         .remedy = "It scores 0, unless you add an override."});
    return {suites_.size(), {Entry{.match = Absent{"nothing was handed in"}}}};
  }
  std::vector<std::vector<Entry>> entries(suites_.size());
  for (const Upload& attempt : member.attempts) {
    const TempDir scratch(resources_.store.scratch());
    const Work work = open_attempt(attempt, scratch.path(), assignment_.encodings, list_.excluded);
    Matching matching = judge_.match(work, terms.choices);
    note_leftovers(work, matching, student);
    for (std::size_t problem = 0; problem < entries.size(); ++problem) {
      Match& match = matching.matches[problem];
      const Lateness lateness =
          selection_of(match) != nullptr || std::holds_alternative<Failed>(match)
              ? lateness_of(terms, attempt.time, attempt.marked_late)
              : Lateness{};
      entries[problem].push_back({std::move(match), lateness, !attempt.time, attempt.marked_late});
    }
  }
  for (std::size_t problem = 0; problem < entries.size(); ++problem) {
    const std::string& name = suites_[problem].problem.name;
    const std::vector<Entry> all =
        std::exchange(entries[problem], counted_entries(entries[problem], assignment_.attempt));
    if (is_overridden(terms, name)) continue;
    for (const Entry& entry : entries[problem]) {
      note_match(name, entry.match, student);
      note_time(entry, list_.expects_times, student);
    }
    // An earlier attempt must not count silently in place of a later one that is in doubt.
    if (std::holds_alternative<Doubtful>(all.back().match) && !has_choice(terms, name)) {
      note_match(name, all.back().match, student);
    }
  }
  return entries;
}

Result StudentGrader::grade_problem(std::size_t problem, const std::vector<Entry>& entries,
                                    const Terms& terms, const GradeOptions& options,
                                    Student& student) {
  // The best is known only if every attempt was judged, so a JE outranks any score.
  const auto rank = [](const Result& result, const Entry& entry) {
    const Grade late = awarded_grade(result.grade.raw_score(), result.grade.max_score(),
                                     {.policy = CoursePolicy{entry.lateness.percent}});
    return std::pair(!late.score(), late.score());
  };
  const Entry* counted = &entries.front();
  Result result = judge_.judge(problem, counted->match, student.folder);
  for (const Entry& later : std::span(entries).subspan(1)) {
    Result other = judge_.judge(problem, later.match, student.folder);
    if (rank(other, later) < rank(result, *counted)) continue;
    result = std::move(other);
    counted = &later;
  }
  if (options.explain) judge_.explain(problem, counted->match, result);
  result.grading = {.unsettled = std::holds_alternative<Doubtful>(counted->match),
                    .first_failure = failure_signature(result)};
  if (options.challenge) challenge(problem, counted->match, result, student);
  apply_policy(terms, counted->lateness, result);
  return result;
}

void StudentGrader::challenge(std::size_t problem, const Match& match, Result& result,
                              Student& student) {
  if (result.grade.score() < result.grade.max_score() ||
      explain::why_not_searchable(suites_[problem].problem)) {
    return;
  }
  try {
    result.grading.challenge = judge_.challenge(problem, match);
  } catch (const std::exception& error) {
    add_notice(student,
               {result.problem, "The challenge could not be run: " + excerpt(error.what(), 500),
                "The grade is not affected."});
  }
}

std::vector<Result> StudentGrader::grade(const ClassMember& member, const GradeOptions& options,
                                         Student& student) {
  std::vector<Result> results;
  try {
    const std::vector<std::vector<Entry>> entries = choose(member, student);
    for (std::size_t problem = 0; problem < entries.size(); ++problem) {
      results.push_back(grade_problem(problem, entries[problem], member.terms, options, student));
    }
  } catch (const InputError&) {
    throw;
  } catch (const std::exception& error) {
    while (results.size() < suites_.size()) {
      results.push_back(judge_.unjudged(results.size(), Verdict::JE, error.what()));
      apply_policy(member.terms, {}, results.back());
    }
  }
  for (Result& result : results) {
    result.student = student.id;
    if (result.verdict != Verdict::JE) continue;
    const std::string cause = join(split_words(result.message), " ");
    add_notice(student, {result.problem, "The judge failed: " + excerpt(cause, 500),
                         "Mend the cause, and run the same command again."});
  }
  return results;
}

}  // namespace gauntlet::grading

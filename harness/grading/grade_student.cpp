#include "grading/grade_student.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "explain/search.hpp"
#include "render/details.hpp"
#include "support/printable.hpp"
#include "support/yaml/writer.hpp"

namespace gauntlet::grading {
namespace {

constexpr std::size_t kMostListedFiles = 30;

bool is_doubtful(const Match& match) { return std::holds_alternative<Doubtful>(match); }

std::string as_sentence(std::string text) {
  if (!text.empty() && text.front() >= 'a' && text.front() <= 'z') text.front() -= 'a' - 'A';
  return text;
}

// Several attempts can give the same notice, but it is added only once.
void add_notice(Student& student, Notice notice) {
  const bool known = std::ranges::any_of(student.notices, [&](const Notice& other) {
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

// Tells the teacher about the files of an attempt that were refused or not graded.
void note_unused_files(const Work& work, const Matching& matching, Student& student) {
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
  add_notice(student, {.text = "Not graded: " + excerpt(join(matching.unused_programs, ", "), 300),
                       .remedy = choice_remedy(student, "PROBLEM")});
}

void note_match(const std::string& problem, const Match& match, Student& student) {
  if (std::holds_alternative<Chosen>(match) || std::holds_alternative<Failed>(match)) return;
  std::string remedy = choice_remedy(student, problem);
  if (is_doubtful(match)) remedy += " To set the score instead, add an override.";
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
       .remedy = "Add the time to the CSV that 'times' names in the assignment."});
}

bool is_overridden(const Terms& terms, const std::string& problem) {
  return std::ranges::any_of(terms.overrides, [&](const Override& set) {
    return set.problem.name == problem || set.problem.name.empty();
  });
}

// Describes the first failure. Students with the same description have likely made the same
// mistake.
std::string failure_signature(const Result& result) {
  const GroupResult* const group = render::first_failure(result);
  const CaseResult* const failed = group != nullptr ? render::first_failure(*group) : nullptr;
  if (failed == nullptr || failed->verdict == Verdict::JE) return "";
  // The messages of other verdicts hold measurements, which differ from run to run.
  const bool quoted = failed->verdict == Verdict::WA || failed->verdict == Verdict::RTE;
  return fmt::format("{} on {}/{}{}", as_sentence(render::verdict_words(failed->verdict)),
                     group->name, failed->name, quoted ? ": " + excerpt(failed->message, 160) : "");
}

// Searches for an input that breaks a program with full marks. It never changes the grade.
void challenge(const GradingRun& run, std::size_t problem, const Match& match, Result& result,
               Student& student) {
  if (result.grade.raw_score() < result.grade.max_score() ||
      explain::why_not_searchable(run.suites[problem].problem)) {
    return;
  }
  try {
    result.grading.challenge = run.judge.challenge(problem, match);
  } catch (const std::exception& error) {
    add_notice(student,
               {result.problem, "The challenge could not be run: " + excerpt(error.what(), 500),
                "The grade is not affected."});
  }
}

// Judges the attempts, and keeps the last of those with the best score after the late penalty.
Result grade_problem(const GradingRun& run, std::size_t problem,
                     const std::vector<ProblemAttempt>& attempts, const Terms& terms,
                     Student& student) {
  // The best attempt is known only if all were judged, so a result without a score ranks highest.
  const auto rank = [](const Grade& grade) { return std::pair(!grade.score(), grade.score()); };
  const ProblemAttempt* counted = nullptr;
  Result result;
  for (const ProblemAttempt& attempt : attempts) {
    Result judged = run.judge.judge(problem, attempt.match, student.folder);
    apply_policy({}, attempt.lateness, judged);
    if (counted != nullptr && rank(judged.grade) < rank(result.grade)) continue;
    result = std::move(judged);
    counted = &attempt;
  }
  if (run.explain) run.judge.explain(problem, counted->match, result);
  result.grading.unsettled = is_doubtful(counted->match);
  result.grading.first_failure = failure_signature(result);
  if (run.challenge) challenge(run, problem, counted->match, result, student);
  apply_policy(terms, counted->lateness, result);
  return result;
}

}  // namespace

std::vector<ProblemAttempt> counted_attempts(std::vector<ProblemAttempt> attempts,
                                             CountedAttempt rule) {
  const auto keep_if_any = [&](const auto& fits) {
    if (std::ranges::none_of(attempts, fits)) return false;
    std::erase_if(attempts, std::not_fn(fits));
    return true;
  };
  if (keep_if_any([](const auto& one) { return std::holds_alternative<Failed>(one.match); })) {
    return {attempts.back()};
  }
  if (!keep_if_any([](const auto& one) { return selection_of(one.match) != nullptr; })) {
    keep_if_any([](const auto& one) { return is_doubtful(one.match); });
    return {attempts.back()};
  }
  if (rule == CountedAttempt::best) return attempts;
  if (rule == CountedAttempt::last_on_time) {
    keep_if_any([](const auto& one) { return !one.lateness.late; });
  }
  return {rule == CountedAttempt::first ? attempts.front() : attempts.back()};
}

std::vector<std::vector<ProblemAttempt>> choose_attempts(const GradingRun& run,
                                                         const ClassMember& member,
                                                         Student& student) {
  const Terms& terms = member.terms;
  if (member.attempts.empty()) {
    add_notice(student, {.text = "Nothing was handed in",
                         .remedy = "It scores 0, unless you add an override."});
    return {run.suites.size(), {ProblemAttempt{.match = Absent{"nothing was handed in"}}}};
  }
  std::vector<std::vector<ProblemAttempt>> attempts(run.suites.size());
  for (const Upload& upload : member.attempts) {
    const TempDir scratch(run.resources.store.scratch());
    const Work work =
        open_attempt(upload, scratch.path(), run.assignment.encodings, run.list.excluded);
    Matching matching = run.judge.match(work, terms.choices);
    note_unused_files(work, matching, student);
    const Lateness lateness = lateness_of(terms, upload.time, upload.marked_late);
    for (std::size_t problem = 0; problem < attempts.size(); ++problem) {
      Match& match = matching.matches[problem];
      const bool can_be_late = !is_doubtful(match) && !std::holds_alternative<Absent>(match);
      attempts[problem].push_back({std::move(match), can_be_late ? lateness : Lateness{},
                                   !upload.time, upload.marked_late});
    }
  }
  for (std::size_t problem = 0; problem < attempts.size(); ++problem) {
    const std::string& name = run.suites[problem].problem.name;
    const Match last = attempts[problem].back().match;
    attempts[problem] = counted_attempts(std::move(attempts[problem]), run.assignment.attempt);
    if (is_overridden(terms, name)) continue;
    for (const ProblemAttempt& attempt : attempts[problem]) {
      note_match(name, attempt.match, student);
      note_time(attempt, run.list.expects_times, student);
    }
    // An earlier attempt must not count silently in place of a later one that is in doubt.
    const auto is_for_problem = [&](const Choice& choice) { return choice.problem.name == name; };
    if (is_doubtful(last) && std::ranges::none_of(terms.choices, is_for_problem)) {
      note_match(name, last, student);
    }
  }
  return attempts;
}

std::vector<Result> grade_student(const GradingRun& run, const ClassMember& member,
                                  Student& student) {
  std::vector<Result> results;
  try {
    for (const std::vector<ProblemAttempt>& attempts : choose_attempts(run, member, student)) {
      results.push_back(grade_problem(run, results.size(), attempts, member.terms, student));
    }
  } catch (const InputError&) {
    throw;
  } catch (const std::exception& error) {
    while (results.size() < run.suites.size()) {
      results.push_back(run.judge.unjudged(results.size(), Verdict::JE, error.what()));
      apply_policy(member.terms, {}, results.back());
    }
  }
  for (Result& result : results) {
    result.student = student.id;
    if (result.verdict != Verdict::JE) continue;
    const std::string cause = join(split_words(result.message), " ");
    add_notice(student, {result.problem, "The judge failed: " + excerpt(cause, 500),
                         "Fix the cause, and run the same command again."});
  }
  return results;
}

}  // namespace gauntlet::grading

#include "grading/grade_class.hpp"

#include <fmt/core.h>

#include <utility>

#include "grading/attempts.hpp"
#include "grading/class_explanations.hpp"
#include "grading/grade_student.hpp"
#include "grading/gradebook.hpp"
#include "grading/starter_copies.hpp"
#include "grading/summary.hpp"
#include "judge/cases/hashes.hpp"
#include "render/class_words.hpp"
#include "render/table.hpp"
#include "support/installation.hpp"
#include "support/printable.hpp"

namespace gauntlet::grading {
namespace {

// Returns the record of the class, with its students as they are before grading.
ClassRecord starting_record(const ClassList& list) {
  ClassRecord course = list.course;
  course.students.reserve(list.members.size());
  for (const ClassMember& member : list.members) course.students.push_back(member.student);
  return course;
}

using Rows = std::vector<std::vector<render::Cell>>;

// Returns one student's rows of the table that describe_matching shows.
Rows matching_rows(const GradingRun& run, const ClassMember& member, Student& student) {
  Rows rows;
  try {
    const auto attempts = choose_attempts(run, member, student);
    for (std::size_t problem = 0; problem < attempts.size(); ++problem) {
      for (const ProblemAttempt& attempt : attempts[problem].counted) {
        const Match& match = attempt.match;
        const Selection* const selected = selection_of(match);
        const render::Ink ink =
            std::holds_alternative<Chosen>(match) ? render::Ink::faint : render::Ink::yellow;
        rows.push_back({{},
                        {},
                        {run.suites[problem].problem.name},
                        {selected != nullptr ? selected->file : "-"},
                        {attempt.lateness.words},
                        {reason_of(match), ink}});
      }
    }
  } catch (const InputError&) {
    throw;
  } catch (const std::exception& error) {
    rows.push_back({{}, {}, {"-"}, {"-"}, {}, {error.what(), render::Ink::red}});
  }
  for (const FileUse& file : student.files) {
    if (file.use != Use::left_out || !has(student.unused_files, file.name)) continue;
    rows.push_back(
        {{}, {}, {"-"}, {file.name}, {}, {"not used: " + file.reason, render::Ink::faint}});
  }
  rows.front()[0] = {student.id, render::Ink::bold};
  if (student.handed_in_as != student.id) rows.front()[1] = {student.handed_in_as};
  return rows;
}

}  // namespace

Report grade_class(const GradingRun& run, const DownloadWatch& watch, const ClassFolder& out,
                   const Progress& progress) {
  ClassRecord course = starting_record(run.list);
  for (std::size_t i = 0; i < run.suites.size(); ++i) {
    course.problems[i].fingerprint = judge::fingerprint_of(run.suites[i]);
  }
  store_starters(run.suites, out.path());
  const std::size_t count = course.students.size();
  Report report{.environment = {version(), name_of(run.resources.sandbox.tier())}};
  report.results.resize(count * run.suites.size());
  // A change to the download replaces all that was found about the student.
  const auto settle = [&](std::size_t i, std::vector<Result> results,
                          const std::optional<std::string>& change) {
    const ClassMember& member = run.list.members[i];
    Student& student = course.students[i];
    if (change) results = fail_student(run, member, *change, student = member.student);
    out.keep_earlier_grades(student, results);
    add_up(member.terms, course.problems, results, student);
    doubt_missing_work(run.list, results, student);
    doubt_lms_grade(course, results, student);
    mark_urgent_notices(results, student);
    await_marks(student);
    return results;
  };
  const auto store = [&](std::size_t i, std::vector<Result> results) {
    // Other threads change the neighbours' records, so their names come from the list.
    const auto listed = [&](std::size_t at) {
      return at < count ? &run.list.members[at].student : nullptr;
    };
    offer_overrides(course, course.students[i], results);
    out.store_student(report.environment, course, course.students[i], results,
                      {listed(i - 1), listed(i + 1)});
    for (std::size_t problem = 0; problem < results.size(); ++problem) {
      report.results[i * results.size() + problem] = without_details(std::move(results[problem]));
    }
  };
  ClassExplanations explanations(run);
  run.resources.workers.for_each(count, "grading students", progress, [&](std::size_t i) {
    Student& student = course.students[i];
    std::vector<Result> results;
    std::vector<source::Sources> sources;
    try {
      results = grade_student(run, run.list.members[i], student, sources);
    } catch (const InputError&) {
      if (!watch.change_for(i)) throw;
    }
    const std::optional<std::string> change = watch.change_for(i);
    if (change) sources.clear();
    for (std::size_t problem = 0; problem < sources.size(); ++problem) {
      out.store_sources(course.problems[problem], student, sources[problem].files);
    }
    results = settle(i, std::move(results), change);
    // An earlier run's pages have explanations, so they stay until the new ones have them too.
    const bool waits = explanations.meet(i, results, sources);
    if (!waits || !fs::exists(student_report_file(out.path(), student))) {
      store(i, std::move(results));
    }
  });
  explanations.add_all(course, progress, store);
  // A student's files may also have changed after their turn.
  const std::optional<std::string> change_for_all = watch.change_for_all();
  run.resources.workers.for_each(count, [&](std::size_t i) {
    const std::optional<std::string> change = watch.change_for(i);
    if (change || change_for_all) store(i, settle(i, {}, change ? change : change_for_all));
  });
  out.finish(report, std::move(course));
  return report;
}

std::string describe_matching(const GradingRun& run, bool colour) {
  ClassRecord course = starting_record(run.list);
  std::vector<Rows> rows_of(course.students.size());
  run.resources.workers.for_each(rows_of.size(), [&](std::size_t i) {
    // A student without a total would have every notice shown as urgent.
    course.students[i].total = 0;
    rows_of[i] = matching_rows(run, run.list.members[i], course.students[i]);
  });
  Rows rows;
  for (Rows& some : rows_of) std::move(some.begin(), some.end(), std::back_inserter(rows));
  return fmt::format("{}: {}\n\n{}{}\nNothing was graded or written.\n",
                     printable_line(course.title), render::describe_class(course),
                     render::format_table(
                         {{"student"}, {"submitted as"}, {"problem"}, {"file"}, {"late"}, {"why"}},
                         std::move(rows), colour),
                     describe_notices(course, SIZE_MAX, colour));
}

}  // namespace gauntlet::grading

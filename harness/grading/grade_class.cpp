#include "grading/grade_class.hpp"

#include <fmt/core.h>

#include <atomic>
#include <utility>

#include "explain/search.hpp"
#include "grading/gradebook.hpp"
#include "grading/summary.hpp"
#include "judge/cases/hashes.hpp"
#include "render/class_words.hpp"
#include "render/table.hpp"
#include "support/hash.hpp"
#include "support/installation.hpp"
#include "support/printable.hpp"

namespace gauntlet::grading {
namespace {

ClassRecord record_of(const std::vector<Suite>& suites, const ClassList& list,
                      const GradeOptions& options) {
  ClassRecord course = list.course;
  for (std::size_t i = 0; i < suites.size(); ++i) {
    course.problems[i].fingerprint = judge::fingerprint_of(suites[i]);
    const auto obstacle =
        options.challenge ? explain::why_not_searchable(suites[i].problem) : std::nullopt;
    if (!obstacle) continue;
    course.notices.push_back({course.problems[i].name,
                              "Nobody was challenged, because " + *obstacle,
                              "--challenge needs a generator and a reference in gauntlet.yaml."});
  }
  course.students.resize(list.members.size());
  return course;
}

using Rows = std::vector<std::vector<render::Cell>>;

Rows matching_rows(StudentGrader& grader, const ClassMember& member, const ClassRecord& course,
                   Student& student) {
  Rows rows;
  try {
    const auto entries = grader.choose(member, student);
    for (std::size_t problem = 0; problem < entries.size(); ++problem) {
      for (const auto& [match, lateness, lacks_time, marked_late] : entries[problem]) {
        const Selection* const selected = selection_of(match);
        const render::Ink ink =
            std::holds_alternative<Chosen>(match) ? render::Ink::faint : render::Ink::yellow;
        rows.push_back({{},
                        {},
                        {course.problems[problem].name},
                        {selected != nullptr ? selected->file : "-"},
                        {lateness.words},
                        {reason_of(match), ink}});
      }
    }
  } catch (const InputError&) {
    throw;
  } catch (const std::exception& error) {
    rows.push_back({{}, {}, {"-"}, {"-"}, {}, {error.what(), render::Ink::red}});
  }
  for (const std::string& file : student.unused_files) {
    rows.push_back({{}, {}, {"-"}, {file}, {}, {"not used", render::Ink::faint}});
  }
  rows.front()[0] = {student.id, render::Ink::bold};
  if (student.handed_in_as != student.id) rows.front()[1] = {student.handed_in_as};
  return rows;
}

}  // namespace

Report grade_class(compile::Resources& resources, StudentGrader& grader,
                   const std::vector<Suite>& suites, const ClassList& list,
                   const GradeOptions& options, const ClassFolder& out) {
  ClassRecord course = record_of(suites, list, options);
  const std::size_t count = list.members.size();
  Report report{.environment = {version(), name_of(resources.sandbox.tier())}};
  report.results.resize(count * suites.size());
  std::atomic<std::size_t> done = 0;
  resources.workers.for_each(count, [&](std::size_t i) {
    const ClassMember& member = list.members[i];
    Student& student = course.students[i] = member.student;
    std::vector<Result> results = grader.grade(member, options, student);
    out.keep_earlier_grades(student, results);
    add_up(member.terms, course.problems, results, student);
    doubt_lms_grade(course, results, student);
    out.store_student(report.environment, course, student, results);
    for (std::size_t problem = 0; problem < results.size(); ++problem) {
      report.results[i * results.size() + problem] = without_details(std::move(results[problem]));
    }
    options.progress("grading students", ++done, count);
  });
  out.finish(report, std::move(course));
  return report;
}

std::string describe_matching(compile::Resources& resources, StudentGrader& grader,
                              const ClassList& list, bool colour) {
  ClassRecord course = list.course;
  course.students.resize(list.members.size());
  std::vector<Rows> rows_of(list.members.size());
  resources.workers.for_each(list.members.size(), [&](std::size_t i) {
    course.students[i] = list.members[i].student;
    course.students[i].total = 0;
    rows_of[i] = matching_rows(grader, list.members[i], course, course.students[i]);
  });
  Rows rows;
  for (Rows& some : rows_of) std::move(some.begin(), some.end(), std::back_inserter(rows));
  return fmt::format("{}: {}\n\n{}{}\nNothing was graded or written.\n",
                     printable_line(course.title), render::describe_class(course),
                     render::format_table(
                         {{"student"}, {"handed in as"}, {"problem"}, {"file"}, {"late"}, {"why"}},
                         std::move(rows), colour),
                     describe_notices(course, SIZE_MAX, colour));
}

}  // namespace gauntlet::grading

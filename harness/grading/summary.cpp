#include "grading/summary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "render/class_words.hpp"
#include "render/fix_words.hpp"
#include "render/mistakes.hpp"
#include "render/table.hpp"
#include "support/printable.hpp"

namespace gauntlet::grading {
namespace {

constexpr std::size_t kMostLines = 40;

std::string or_dash(std::optional<double> score) { return score ? format_number(*score) : "-"; }

// Returns a heading and at most `most` of its items.
std::string section(std::string_view heading, const std::vector<std::string>& items,
                    std::size_t most, bool colour) {
  if (items.empty()) return "";
  std::string text = fmt::format("\n{}\n", render::paint(heading, render::Ink::bold, colour));
  for (std::size_t i = 0; i < std::min(items.size(), most); ++i) text += "  " + items[i] + "\n";
  if (items.size() > most) {
    text += fmt::format("  … and {} more in index.html\n", items.size() - most);
  }
  return text;
}

std::string student_table(const Report& report, const ClassRecord& course, bool colour) {
  if (course.students.size() > kMostLines) return "";
  std::vector<render::Column> columns = {{"student"}, {"name"}};
  for (const ClassProblem& problem : course.problems) columns.push_back({problem.name});
  columns.insert(columns.end(), {{"total/" + format_number(course.max_total), true}, {"remarks"}});
  std::vector<std::vector<render::Cell>> rows;
  for (std::size_t i = 0; i < course.students.size(); ++i) {
    const Student& student = course.students[i];
    const auto results = results_of(report, course, i);
    std::vector<render::Cell>& row = rows.emplace_back();
    row = {{student.id}, {student.name}};
    for (const Result& result : results) {
      row.push_back(
          {fmt::format("{:>3} {}", or_dash(result.grade.score()), name_of(result.verdict)),
           render::ink_of(result.verdict)});
    }
    row.push_back({or_dash(student.total), render::Ink::bold});
    row.push_back({excerpt(render::remarks_on(student, results), 40), render::Ink::faint});
  }
  return "\n" + render::format_table(columns, std::move(rows), colour);
}

std::vector<std::string> change_lines(const ClassRecord& course) {
  std::vector<std::string> lines;
  for (const ScoreChange& change : course.changes) {
    const std::string remark = render::remark_on(change);
    lines.push_back(printable_line(fmt::format(
        "{}, {}: {} -> {}{}", change.student, change.problem.empty() ? "total" : change.problem,
        or_dash(change.before), or_dash(change.after), remark.empty() ? "" : " (" + remark + ")")));
  }
  return lines;
}

std::vector<std::string> challenge_lines(const Report& report) {
  std::vector<std::string> lines;
  for (const Result& result : report.results) {
    if (!result.grading.challenge) continue;
    const Counterexample& example = *result.grading.challenge;
    const std::string agreement = render::agreement_words(example);
    lines.push_back(
        fmt::format("{}{}\n    {}",
                    printable_line(fmt::format("{}, {}: {}", result.student, result.problem,
                                               excerpt(example.message, 200))),
                    agreement.empty() ? "" : " (" + agreement + ")",
                    printable_line(excerpt(render::case_to_add(example), 1000))));
  }
  return lines;
}

// Without any fix, the clusters say too little for so short a text.
std::vector<std::string> mistake_lines(const Report& report, const ClassRecord& course) {
  const std::vector<render::Mistake> mistakes = render::mistakes_of(report, course);
  if (std::ranges::none_of(mistakes, &render::Mistake::has_fix)) return {};
  std::vector<std::string> lines;
  for (const render::Mistake& mistake : mistakes) {
    std::vector<std::string> ids;
    for (const std::size_t student : mistake.students) ids.push_back(course.students[student].id);
    lines.push_back(printable_line(fmt::format(
        "{} on {} ({}): {}", plural(ids.size(), "student"), course.problems[mistake.problem].name,
        excerpt(join(ids, ", "), 40), excerpt(mistake.label, 200))));
  }
  return lines;
}

// A few students get a line each. Many with the same notice share one.
std::vector<std::string> subjects_of(const std::vector<const Student*>& students) {
  constexpr std::size_t kMostApart = 2;
  std::vector<std::string> ids;
  for (const Student* const student : students) ids.push_back(student->id);
  if (ids.empty()) return {""};
  if (ids.size() <= kMostApart) return ids;
  return {fmt::format("{} ({})", plural(ids.size(), "student"), excerpt(join(ids, ", "), 120))};
}

}  // namespace

std::string describe_notices(const ClassRecord& course, std::size_t most, bool colour) {
  std::vector<std::string> lines;
  for (const auto& [students, notice, problems, urgency] : render::notices_by_urgency(course)) {
    const bool urgent = urgency == render::Urgency::holds_back;
    for (const std::string& who : subjects_of(students)) {
      std::vector<std::string> subject = {who, problems};
      std::erase(subject, "");
      const std::string text = (subject.empty() ? "" : join(subject, ", ") + ": ") + notice->text;
      lines.push_back(
          fmt::format("{}\n    {}",
                      render::paint(printable_line(text),
                                    urgent ? render::Ink::yellow : render::Ink::plain, colour),
                      render::paint(printable_line(notice->remedy), render::Ink::faint, colour)));
    }
  }
  return section("Needs your attention", lines, most, colour);
}

std::string summarise_class(const Report& report, const ClassRecord& course, bool colour) {
  return fmt::format("{}: {}\n", printable_line(course.title), render::describe_class(course)) +
         student_table(report, course, colour) +
         section("Scores that moved", change_lines(course), kMostLines, colour) +
         section("The same mistake", mistake_lines(report, course), kMostLines / 4, colour) +
         section("Full marks, but wrong after all; the case to add", challenge_lines(report),
                 kMostLines / 2, colour) +
         describe_notices(course, kMostLines / 2, colour);
}

}  // namespace gauntlet::grading

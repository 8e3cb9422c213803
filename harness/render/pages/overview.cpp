// The teacher's overview of a class. It counts and sorts scores, and never computes one.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "embedded/templates/copies.css.hpp"
#include "embedded/templates/overview.css.hpp"
#include "embedded/templates/overview.html.hpp"
#include "embedded/templates/table.js.hpp"
#include "model/totals.hpp"
#include "render/class_words.hpp"
#include "render/details.hpp"
#include "render/mistakes.hpp"
#include "render/pages/copies.hpp"
#include "render/pages/pages.hpp"
#include "render/pages/student_views.hpp"
#include "support/text.hpp"

namespace gauntlet::render {
namespace {

// A link leads to the teacher's page about the student, and there to the problem if one is given.
View linked_student(const ClassRecord& course, const Student& student,
                    std::optional<std::size_t> problem = std::nullopt) {
  View view = student_link(student);
  view.texts["link"] = fmt::format("students/{}/{}.html{}", student.folder,
                                   course.has_reviews ? "review" : "feedback",
                                   problem ? "#" + problem_anchor(*problem) : "");
  return view;
}

// Whether the student submitted something, or the teacher gave them a score all the same.
bool took_part(const Student& student, std::span<const Result> results) {
  const auto is_set = [](const Result& one) { return !one.grading.override_reason.empty(); };
  return !student.handed_in_as.empty() || !student.override_reason.empty() || student.total > 0 ||
         std::ranges::any_of(results, is_set);
}

// Adds the figures and the histogram, which count only the students who took part.
void add_figures(const Report& report, const ClassRecord& course, View& page) {
  std::vector<double> totals;
  for (std::size_t i = 0; i < course.students.size(); ++i) {
    const Student& student = course.students[i];
    if (student.total && took_part(student, results_of(report, course, i))) {
      totals.push_back(*student.total);
    }
  }
  std::ranges::sort(totals);
  std::optional<double> mean;
  std::optional<double> median;
  if (!totals.empty()) {
    mean = std::accumulate(totals.begin(), totals.end(), 0.0) / static_cast<double>(totals.size());
    median = (totals[(totals.size() - 1) / 2] + totals[totals.size() / 2]) / 2;
  }
  page.texts["graded"] = std::to_string(totals.size());
  const auto waiting = std::ranges::count_if(
      course.students, [](const Student& student) { return !is_final(student); });
  page.texts["not_final"] = waiting > 0 ? std::to_string(waiting) : "";
  page.texts["mean"] = mean ? format_number(*mean, 1) : score_text(mean);
  page.texts["median"] = score_text(median);
  page.texts["full_marks"] = std::to_string(
      totals.end() - std::lower_bound(totals.begin(), totals.end(), course.max_total));

  // Each bar is a tenth of the maximum, and full marks count in the last.
  std::vector<std::size_t> counts(10);
  for (const double total : totals) {
    const double tenth = course.max_total > 0 ? 10 * total / course.max_total + 1e-9 : 0;
    ++counts[static_cast<std::size_t>(std::clamp(tenth, 0.0, 9.0))];
  }
  const auto tallest = static_cast<double>(*std::max_element(counts.begin(), counts.end()));
  for (std::size_t i = 0; i < counts.size(); ++i) {
    page.lists["tenths"].push_back(
        {.texts = {{"from", std::to_string(10 * i)},
                   {"count", counts[i] > 0 ? std::to_string(counts[i]) : ""},
                   {"percent", percent_text(static_cast<double>(counts[i]), tallest)}}});
  }
}

// Adds the notices, under a heading for each urgency.
void add_notices(const ClassRecord& course, View& page) {
  constexpr std::size_t kMostBeside = 2;
  const std::map<Urgency, std::string> headings = {
      {Urgency::holds_back, "These grades wait for you"},
      {Urgency::about_class, "About the class"},
      {Urgency::about_student, "Worth a look; these hold no grade back"}};
  const std::vector<ListedNotice> listed = notices_by_urgency(course);
  page.texts["notice_count"] = std::to_string(listed.size());
  std::vector<View>& groups = page.lists["notice_groups"];
  for (const auto& [students, notice, problems, urgency] : listed) {
    if (groups.empty() || groups.back().texts["heading"] != headings.at(urgency)) {
      groups.push_back({.texts = {{"heading", headings.at(urgency)},
                                  {"urgent", when(urgency == Urgency::holds_back)}}});
    }
    View view{
        .texts = {{"problem", problems},
                  {"text", as_full_sentence(notice->text)},
                  {"remedy", notice->remedy},
                  {"many", students.size() > kMostBeside ? std::to_string(students.size()) : ""}},
        .lists = {{"members", {}}}};
    for (const Student* const student : students) {
      view.lists["members"].push_back(linked_student(course, *student));
    }
    groups.back().lists["notices"].push_back(std::move(view));
  }
}

std::vector<View> change_views(const ClassRecord& course) {
  std::map<std::string, const Student*> by_id;
  for (const Student& student : course.students) by_id[student.id] = &student;
  std::vector<View> views;
  for (const ScoreChange& change : course.changes) {
    const auto student = by_id.find(change.student);
    if (student == by_id.end()) continue;
    views.push_back(linked_student(course, *student->second));
    views.back().texts.insert({{"problem", change.problem.empty() ? "total" : change.problem},
                               {"before", score_text(change.before)},
                               {"after", score_text(change.after)},
                               {"remark", remark_on(change)},
                               {"tone", change.after > change.before ? "good" : "bad"}});
  }
  return views;
}

std::vector<View> challenge_views(const Report& report, const ClassRecord& course) {
  std::vector<View> views;
  for (std::size_t i = 0; i < course.students.size(); ++i) {
    for (std::size_t problem = 0; problem < course.problems.size(); ++problem) {
      const Result& result = results_of(report, course, i)[problem];
      if (!result.grading.challenge) continue;
      View view = example_view(*result.grading.challenge);
      view.texts.merge(linked_student(course, course.students[i], problem).texts);
      view.texts["problem"] = result.problem;
      view.texts["case"] = case_to_add(*result.grading.challenge);
      views.push_back(std::move(view));
    }
  }
  return views;
}

// Shows the problem's name and weight, and how many students passed each of its groups.
View problem_view(const Report& report, const ClassRecord& course, std::size_t index) {
  const ClassProblem& problem = course.problems[index];
  View view{.texts = {{"name", problem.name},
                      {"weight", problem.weight == 1 ? "" : format_number(problem.weight, 4)}}};
  struct PassRate {
    std::string group;
    double passed = 0;
    double judged = 0;
  };
  std::vector<PassRate> rates;
  for (std::size_t student = 0; student < course.students.size(); ++student) {
    const Result& result = results_of(report, course, student)[index];
    if (!was_judged(result)) continue;
    for (const GroupResult& group : result.groups) {
      const auto known = std::ranges::find(rates, group.name, &PassRate::group);
      PassRate& rate = known != rates.end() ? *known : rates.emplace_back(PassRate{group.name});
      ++rate.judged;
      if (group.verdict == Verdict::AC) ++rate.passed;
    }
  }
  for (const auto& [group, passed, judged] : rates) {
    view.lists["rates"].push_back(
        {.texts = {{"group", group},
                   {"count", fmt::format("{:.0f} of {:.0f}", passed, judged)},
                   {"percent", percent_text(passed, judged)}}});
  }
  return view;
}

std::string sort_key(std::optional<double> score) { return format_number(score.value_or(-1), 6); }

View cell_view(const Result& result) {
  const bool adjusted = result.grade.raw_score() != result.grade.score();
  return {
      .texts = {{"score", score_text(awaits_choice(result) ? std::nullopt : result.grade.score())},
                {"key", sort_key(result.grade.score())},
                {"verdict", awaits_choice(result) ? "choose" : name_of(result.verdict)},
                {"tone", tone_of(result.verdict, result.grade.score(), result.grade.max_score())},
                {"raw", adjusted ? score_text(result.grade.raw_score()) : ""}}};
}

View cell_view(const Mark& mark) {
  const std::optional<double> score = mark.given ? mark_grade(mark).score() : std::nullopt;
  return {.texts = {{"score", score_text(score)},
                    {"key", sort_key(score)},
                    {"verdict", ""},
                    {"tone", tone_of(Verdict::AC, score, mark.max_score)},
                    {"raw", score != mark.given ? score_text(mark.given) : ""}}};
}

View row_view(const ClassRecord& course, const Student& student, std::span<const Result> results) {
  View row = linked_student(course, student);
  row.texts.insert(
      {{"total", score_text(student.total)},
       {"key", sort_key(student.total)},
       {"raw", student.raw_total != student.total ? score_text(student.raw_total) : ""},
       {"extension", student.extended ? student.deadline : ""},
       {"remarks", remarks_on(student, results)}});
  for (const Result& result : results) row.lists["cells"].push_back(cell_view(result));
  for (const Mark& mark : student.marks) row.lists["cells"].push_back(cell_view(mark));
  return row;
}

std::vector<View> mistake_views(const Report& report, const ClassRecord& course) {
  std::vector<View> views;
  for (const Mistake& mistake : mistakes_of(report, course)) {
    View view{.texts = {{"problem", course.problems[mistake.problem].name},
                        {"count", std::to_string(mistake.students.size())},
                        {"has_fixes", when(mistake.has_fix)}},
              .lists = {{"label", phrase_views(mistake.label)}}};
    for (const std::size_t student : mistake.students) {
      const Result& result = results_of(report, course, student)[mistake.problem];
      View member = linked_student(course, course.students[student], mistake.problem);
      member.texts["earns"] = score_words(result.grade);
      member.lists["fix"] = fix_views(result);
      view.lists["members"].push_back(std::move(member));
    }
    views.push_back(std::move(view));
  }
  return views;
}

}  // namespace

std::string overview_page(const Report& report, const ClassRecord& course) {
  View page{.texts = {{"title", course.title},
                      {"about", describe_class(course)},
                      {"deadline", course.deadline},
                      {"student_count", std::to_string(course.students.size())},
                      {"max_total", format_number(course.max_total)},
                      {"version", report.environment.version},
                      {"isolation", report.environment.isolation}}};
  add_figures(report, course, page);
  add_notices(course, page);
  for (const Mark& mark : course.marks) page.lists["marks"].push_back({{{"name", mark.name}}});
  page.lists["changes"] = change_views(course);
  page.lists["challenges"] = challenge_views(report, course);
  page.lists["mistakes"] = mistake_views(report, course);
  add_copies(report, course, page);
  for (std::size_t i = 0; i < course.problems.size(); ++i) {
    page.lists["problems"].push_back(problem_view(report, course, i));
  }
  for (std::size_t i = 0; i < course.students.size(); ++i) {
    page.lists["students"].push_back(
        row_view(course, course.students[i], results_of(report, course, i)));
  }
  const std::string style =
      fmt::format("{}{}", embedded::templates_overview_css, embedded::templates_copies_css);
  return render_page(embedded::templates_overview_html, page,
                     {style, embedded::templates_table_js});
}

}  // namespace gauntlet::render

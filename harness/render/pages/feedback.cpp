#include <fmt/core.h>

#include "embedded/templates/feedback.html.hpp"
#include "render/details.hpp"
#include "render/for_student.hpp"
#include "render/pages/pages.hpp"
#include "render/pages/view.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::render {
namespace {

View group_view(const GroupResult& group) {
  View view{
      .texts = {{"name", group.name},
                {"words", group.message.empty() ? verdict_words(group.verdict) : group.message},
                {"tone", tone_of(group.verdict, group.grade.score(), group.grade.max_score())},
                {"score", score_text(group.grade.score())},
                {"max_score", format_number(group.grade.max_score())}}};
  std::vector<View>& cases = view.lists["cases"];
  for (const CaseResult& one : group.cases) {
    cases.push_back({.texts = {{"name", one.name},
                               {"verdict", name_of(one.verdict)},
                               {"tone", tone_of(one.verdict, one.credit, 1)}}});
  }
  constexpr std::size_t kMostNamed = 12;
  std::vector<std::string> failed;
  for (const CaseResult& one : group.cases) {
    if (is_failure(one.verdict) && failed.size() <= kMostNamed) {
      failed.push_back(failed.size() < kMostNamed ? one.name : "…");
    }
  }
  view.texts["failed"] = join(failed, ", ");
  return view;
}

std::vector<View> revealed_failures(const Result& result) {
  std::vector<View> failures;
  for (const GroupResult& group : result.groups) {
    for (const CaseResult* const failed : distinct_failures(group)) {
      if (group.reveal != Reveal::cases && failed->hint.empty()) continue;
      failures.push_back(example_view(*failed));
      failures.back().texts["case"] = group.name + "/" + failed->name;
    }
  }
  return failures;
}

// Returns sentences that tell the student how the raw score became the score.
std::vector<View> adjustment_views(const Grade& grade, const Grading& grading) {
  std::vector<View> views;
  const auto add = [&](const std::string& text) { views.push_back({.texts = {{"text", text}}}); };
  if (grading.unsettled) add("This score is not final. Your teacher still has to look at it.");
  if (grading.kept) add("The judge failed in the latest run, so this is the earlier result.");
  const std::string raw =
      grade.raw_score() ? fmt::format("The program earned {}. ", score_text(grade.raw_score()))
                        : "";
  if (!grading.override_reason.empty()) {
    add(raw + "Your teacher set the score: " + grading.override_reason);
  } else if (grade.penalty() > 0) {
    add(fmt::format("{}Late penalty {} ({}).", raw, format_number(grade.penalty()),
                    grading.lateness));
  }
  return views;
}

View result_view(const Result& result, const std::string& title) {
  constexpr std::size_t kShownCompilerOutput = 8000;
  const bool ran = result.verdict != Verdict::CE && result.verdict != Verdict::MISSING &&
                   result.verdict != Verdict::JE;
  View view{.texts = {{"problem", title},
                      {"file", result.submission},
                      {"language", result.language},
                      {"submitted", result.grading.submitted},
                      {"words", verdict_words(result.verdict)},
                      {"verdict_tone",
                       tone_of(result.verdict, result.grade.raw_score(), result.grade.max_score())},
                      {"score", score_text(result.grade.score())},
                      {"max_score", format_number(result.grade.max_score())},
                      {"message", result.message},
                      {"diagnosis", result.diagnosis},
                      {"compiler_output", excerpt(result.compiler_output, kShownCompilerOutput)}},
            .lists = {{"adjustments", adjustment_views(result.grade, result.grading)},
                      {"failures", revealed_failures(result)},
                      {"counterexample", {}},
                      {"notes", {}},
                      {"groups", {}}}};
  for (const std::string& note : result.notes) view.lists["notes"].push_back({{{"text", note}}});
  if (result.counterexample) view.lists["counterexample"] = {example_view(*result.counterexample)};
  for (const GroupResult& group : result.groups) {
    if (ran) view.lists["groups"].push_back(group_view(group));
  }
  return view;
}

void add_student(const ClassRecord& course, View& page) {
  const Student& student = course.students.at(0);
  const std::string name = student.name.empty() ? student.id : student.name;
  page.texts = {{"title", course.title + ": " + name},
                {"eyebrow", course.title},
                {"heading", name},
                {"id", name == student.id ? "" : student.id},
                {"total", score_text(student.total)},
                {"raw_total", score_text(student.raw_total)},
                {"max_total", format_number(course.max_total)},
                {"percent", percent_text(student.total, course.max_total)},
                {"total_reason", student.override_reason}};
}

}  // namespace

std::string feedback_page(const Report& report) {
  View page{.texts = {{"title", "Feedback"}, {"heading", "Feedback"}}};
  const std::optional<ClassRecord> course = visible_copy(report.course);
  if (course) add_student(*course, page);
  std::vector<View>& results = page.lists["results"];
  for (std::size_t i = 0; i < report.results.size(); ++i) {
    const Result result = for_student(report.results[i]);
    const ClassProblem problem = course ? course->problems.at(i) : ClassProblem{};
    results.push_back(result_view(result, problem.title.empty() ? result.problem : problem.title));
    results.back().texts["weight"] = problem.weight == 1 ? "" : format_number(problem.weight, 4);
  }
  return render_page(embedded::templates_feedback_html, page);
}

}  // namespace gauntlet::render

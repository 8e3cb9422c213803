// A student's own page. It is made only from what students may see.
#include <fmt/core.h>

#include "embedded/templates/feedback.html.hpp"
#include "render/details.hpp"
#include "render/for_student.hpp"
#include "render/pages/pages.hpp"
#include "render/pages/student_views.hpp"
#include "support/text.hpp"

namespace gauntlet::render {
namespace {

View dotted_group_view(const GroupResult& group) {
  constexpr std::size_t kMostNamed = 12;
  View view = group_view(group);
  std::vector<View>& cases = view.lists["cases"];
  std::vector<std::string> failed;
  for (const CaseResult& one : group.cases) {
    cases.push_back({.texts = {{"name", one.name},
                               {"verdict", verdict_words(one.verdict)},
                               {"tone", tone_of(one.verdict, one.credit, 1)}}});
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
std::vector<View> callout_views(const Grade& grade, const Grading& grading) {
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

View feedback_view(const Result& result, const ClassProblem& problem, std::size_t index) {
  View view = result_view(result, problem, index);
  if (awaits_choice(result)) view.texts["words"] = "Your teacher has yet to choose";
  view.lists["callouts"] = callout_views(result.grade, result.grading);
  view.lists["failures"] = revealed_failures(result);
  std::vector<View>& groups = view.lists["groups"];
  const bool ran = result.verdict != Verdict::CE && result.verdict != Verdict::MISSING &&
                   result.verdict != Verdict::JE;
  for (const GroupResult& group : result.groups) {
    if (!ran) break;
    groups.push_back(dotted_group_view(group));
    if (!group.cases.empty()) view.texts["has_dots"] = when(true);
    if (!groups.back().texts["all_or_nothing"].empty()) {
      view.texts["has_strict_groups"] = when(true);
    }
  }
  return view;
}

}  // namespace

std::string feedback_page(const Report& report) {
  const std::optional<ClassRecord> course = visible_copy(report.course);
  std::vector<Result> results;
  for (const Result& result : report.results) {
    results.push_back(with_numbered_hidden_cases(for_student(result)));
  }
  View page = course ? account_view(*course, results)
                     : View{.texts = {{"title", "Feedback"}, {"who", "Feedback"}}};
  for (std::size_t i = 0; i < results.size(); ++i) {
    page.lists["results"].push_back(
        feedback_view(results[i], course ? course->problems.at(i) : ClassProblem{}, i));
  }
  return render_page(embedded::templates_feedback_html, page);
}

}  // namespace gauntlet::render

// The teacher's page about one student.
#include <fmt/core.h>

#include <algorithm>

#include "embedded/templates/case.html.hpp"
#include "embedded/templates/review.css.hpp"
#include "embedded/templates/review.html.hpp"
#include "embedded/templates/review.js.hpp"
#include "render/details.hpp"
#include "render/pages/pages.hpp"
#include "render/pages/student_views.hpp"
#include "support/text.hpp"

namespace gauntlet::render {
namespace {

std::string figures_of(const CaseResult& result) {
  if (!was_measured(result)) return "";
  return fmt::format("{:.0f} ms, {:.1f} MiB{}", result.cpu_ms,
                     static_cast<double>(result.memory_kib) / 1024,
                     result.shared_runtime ? ", in a shared runtime" : "");
}

View case_view(const GroupResult& group, const CaseResult& result) {
  // The transcript has these for every case, and the result only where students see them.
  CaseResult shown = result;
  if (const auto& transcript = result.transcript) {
    shown.command = transcript->command;
    shown.files = transcript->files;
    shown.input = transcript->input;
  }
  View view = example_view(shown);
  const Transcript transcript = result.transcript.value_or(Transcript{});
  view.texts.insert(
      {{"case", result.name},
       {"group", group.name},
       {"verdict", name_of(result.verdict)},
       {"tone", tone_of(result.verdict, result.credit, 1)},
       {"figures", figures_of(result)},
       {"judge_message", result.judge_message},
       {"has_transcript", when(result.transcript.has_value())},
       {"ran", when(result.verdict != Verdict::SKIPPED && result.verdict != Verdict::CE)},
       {"expected", transcript.expected},
       {"actual", transcript.actual}});
  return view;
}

View review_view(const Result& result, const ClassProblem& problem, std::size_t index) {
  View view = result_view(result, problem, index);
  if (awaits_choice(result)) view.texts["words"] = "you have yet to choose";
  for (const Flag& flag : result.flags) {
    // The other flags are among the student's notices.
    if (flag.for_class) {
      view.lists["callouts"].push_back(
          {{{"text", as_full_sentence(flag.text) + " " + flag.remedy}}});
    }
  }
  if (result.grading.kept) {
    view.lists["callouts"].push_back(
        {{{"text", "The judge failed in the latest run, so this is the earlier result."}}});
  }
  std::vector<View>& challenge = view.lists["challenge"];
  if (result.grading.challenge) challenge.push_back(example_view(*result.grading.challenge));
  std::vector<View>& first = view.lists["first_failure"];
  const GroupResult* const failed_group = first_failure(result);
  const CaseResult* const failed = failed_group != nullptr ? first_failure(*failed_group) : nullptr;
  if (failed != nullptr && !result.counterexample) {
    first.push_back(case_view(*failed_group, *failed));
  }

  std::vector<View>& groups = view.lists["groups"];
  if (!has_run(result)) return view;
  for (const GroupResult& group : result.groups) {
    View& shown = groups.emplace_back(group_view(group));
    shown.texts["hidden"] = when(group.reveal != Reveal::cases);
    std::vector<View>& cases = shown.lists["cases"];
    for (const CaseResult& one : group.cases) cases.push_back(case_view(group, one));
  }
  return view;
}

View file_view(const FileUse& file) {
  std::string fate = "left out: it " + file.reason;
  if (file.use == Use::graded) fate = "graded for " + file.problem;
  if (file.use == Use::used) fate = "used for " + file.problem;
  return {.texts = {{"name", file.name},
                    {"fate", fate},
                    {"left_out", when(file.use == Use::left_out)},
                    {"attempt", file.attempt > 0 ? std::to_string(file.attempt) : ""}}};
}

}  // namespace

std::string review_page(const Report& report, const Neighbours& neighbours) {
  const ClassRecord& course = report.course.value();
  const Student& student = course.students.at(0);
  View page = account_view(course, report.results);
  page.texts["title"] = "Review of " + page.texts["who"] + ": " + course.title;
  if (neighbours.previous != nullptr) page.lists["previous"] = {student_link(*neighbours.previous)};
  if (neighbours.next != nullptr) page.lists["next"] = {student_link(*neighbours.next)};
  for (const Notice& notice : student.notices) {
    page.lists["notices"].push_back({.texts = {{"problem", notice.problem},
                                               {"text", as_full_sentence(notice.text)},
                                               {"remedy", notice.remedy}}});
  }
  for (const FileUse& file : student.files) page.lists["sent"].push_back(file_view(file));
  for (std::size_t i = 0; i < report.results.size(); ++i) {
    page.lists["results"].push_back(review_view(report.results[i], course.problems.at(i), i));
  }
  return render_page(
      replace_all(embedded::templates_review_html, "{{>case}}", embedded::templates_case_html),
      page, {embedded::templates_review_css, embedded::templates_review_js});
}

}  // namespace gauntlet::render

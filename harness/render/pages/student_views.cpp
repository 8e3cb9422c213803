#include "render/pages/student_views.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "model/totals.hpp"
#include "render/details.hpp"
#include "render/fix_words.hpp"
#include "render/pages/code_view.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::render {
namespace {

const std::string& title_of(const ClassProblem& problem, const Result& result) {
  return problem.title.empty() ? result.problem : problem.title;
}

std::string out_of(std::optional<double> score, double max_score) {
  return score_text(score) + " / " + format_number(max_score);
}

View account_row(const std::string& part, const std::string& earned,
                 std::vector<std::string> reasons, const std::string& points) {
  std::erase(reasons, "");
  return {.texts = {
              {"part", part}, {"earned", earned}, {"why", join(reasons, " ")}, {"points", points}}};
}

View problem_row(const ClassProblem& problem, const Result& result) {
  const Grade& grade = result.grade;
  const Grading& grading = result.grading;
  if (awaits_choice(result)) {
    return account_row(title_of(problem, result), out_of({}, grade.max_score()),
                       {"The file has yet to be chosen."}, score_text({}));
  }
  std::vector<std::string> reasons;
  if (!grading.override_reason.empty()) {
    reasons.push_back(fmt::format("Set to {}{}: {}", score_text(grade.score()),
                                  grading.late_percent > 0 ? ", with no further penalty" : "",
                                  grading.override_reason));
  } else if (grading.late_percent > 0 ||
             (!grading.submitted.empty() && !grading.lateness.empty())) {
    reasons.push_back("It was " + grading.lateness + ".");
  }
  if (problem.weight != 1) {
    reasons.push_back("It counts × " + format_number(problem.weight, 4) + ".");
  }
  return account_row(title_of(problem, result), out_of(grade.raw_score(), grade.max_score()),
                     reasons, score_text(weighted({.grade = grade}, problem.weight).grade.score()));
}

// Returns each time at which work that counts was submitted. There is usually one.
std::string times_of(std::span<const Result> results) {
  std::vector<std::string> times;
  for (const Result& result : results) {
    const std::string& time = result.grading.submitted;
    if (!time.empty() && !has(times, time)) times.push_back(time);
  }
  return join(times, " and ");
}

View mark_row(const Mark& mark) {
  const Grade grade = mark_grade(mark);
  std::string reason = mark.given ? "Marked by hand." : "Not marked.";
  if (grade.penalty() > 0) reason += " Late: " + format_number(mark.late_percent) + "% off.";
  return account_row(mark.name, out_of(mark.given, mark.max_score), {reason},
                     score_text(mark.given ? grade.score() : std::nullopt));
}

// Each line that the fix names is marked in the source, and a link leads to it.
void add_fix_and_sources(const Result& result, const std::string& anchor, View& view) {
  const std::vector<EditWords> edits = fix_words(result).edits;
  std::vector<View>& fix = view.lists["fix"] = fix_views(result);
  for (const SourceFile& file : result.sources) {
    std::vector<MarkedLines> marked;
    for (std::size_t i = 0; i < edits.size(); ++i) {
      const auto& [name, line] = edits[i].place;
      if (name != file.name || line < 1 || line - 1 > std::ranges::count(file.text, '\n')) continue;
      const int number = static_cast<int>(line);
      marked.push_back({number, number, "", fmt::format("{}-edit-{}", anchor, i + 1)});
      fix.front().lists["edits"][i].texts["line_anchor"] = marked.back().anchor;
    }
    view.lists["sources"].push_back(code_view(file, marked));
  }
}

}  // namespace

View student_link(const Student& student) {
  return {.texts = {{"who", student.name.empty() ? student.id : student.name},
                    {"id", student.name.empty() || student.name == student.id ? "" : student.id},
                    {"folder", student.folder}}};
}

std::string problem_anchor(std::size_t problem) { return fmt::format("problem-{}", problem + 1); }

View account_view(const ClassRecord& course, std::span<const Result> results) {
  const Student& student = course.students.at(0);
  const bool is_set = !student.override_reason.empty();
  const bool nothing_counts = !is_set && std::ranges::all_of(results, awaits_choice);
  View page = student_link(student);
  page.texts.insert({{"title", course.title + ": " + page.texts["who"]},
                     {"eyebrow", course.title},
                     {"total", score_text(nothing_counts ? std::nullopt : student.total)},
                     {"max_total", format_number(course.max_total)},
                     {"percent", percent_text(student.total, course.max_total)},
                     {"not_final", when(!is_final(student))},
                     {"deadline", student.deadline},
                     {"usual_deadline", student.deadline != course.deadline ? course.deadline : ""},
                     {"times", times_of(results)},
                     {"comment", student.comment}});
  std::vector<View>& rows = page.lists["account"];
  for (std::size_t i = 0; i < results.size(); ++i) {
    rows.push_back(problem_row(course.problems.at(i), results[i]));
  }
  for (const Mark& mark : student.marks) rows.push_back(mark_row(mark));
  for (const auto& [points, reason] : student.adjustments) {
    rows.push_back(
        account_row("Adjustment", "", {reason}, (points > 0 ? "+" : "") + format_number(points)));
  }
  page.texts["total_reason"] =
      is_set ? "Set by the teacher, in place of the sum: " + student.override_reason : "";
  if (!is_set && student.total == 0 && sum_of_adjustments(student) < 0) {
    page.texts["total_reason"] = "A total is never below 0.";
  }
  return page;
}

bool awaits_choice(const Result& result) {
  return result.verdict == Verdict::MISSING && result.grading.unsettled;
}

View result_view(const Result& result, const ClassProblem& problem, std::size_t index) {
  constexpr std::size_t kShownCompilerOutput = 8000;
  const bool waits = awaits_choice(result);
  const Grade& grade = result.grade;
  View view{
      .texts = {{"problem", title_of(problem, result)},
                {"anchor", problem_anchor(index)},
                {"weight", problem.weight == 1 ? "" : format_number(problem.weight, 4)},
                {"file", result.submission},
                {"language", result.language},
                {"submitted", result.grading.submitted},
                {"words", verdict_words(result.verdict)},
                {"verdict_tone",
                 waits ? "part" : tone_of(result.verdict, grade.raw_score(), grade.max_score())},
                {"score", score_text(waits ? std::nullopt : grade.score())},
                {"max_score", format_number(grade.max_score())},
                {"awaits_choice", when(waits)},
                {"message", result.message},
                {"is_compile_error", when(result.verdict == Verdict::CE)},
                {"compiler_output", excerpt(result.compiler_output, kShownCompilerOutput)}},
      .lists = {{"callouts", {}}, {"counterexample", {}}, {"notes", {}}, {"sources", {}}}};
  view.lists["diagnosis"] = phrase_views(result.diagnosis);
  for (const std::string& note : result.notes) view.lists["notes"].push_back({{{"text", note}}});
  if (result.counterexample) view.lists["counterexample"] = {example_view(*result.counterexample)};
  add_fix_and_sources(result, problem_anchor(index), view);
  return view;
}

View group_view(const GroupResult& group) {
  const Grade& grade = group.grade;
  return {.texts = {{"name", group.name},
                    {"words", group.message.empty() ? verdict_words(group.verdict) : group.message},
                    {"tone", tone_of(group.verdict, grade.score(), grade.max_score())},
                    {"all_or_nothing", when(group.all_or_nothing && grade.max_score() > 0)},
                    {"score", score_text(grade.score())},
                    {"max_score", format_number(grade.max_score())}}};
}

}  // namespace gauntlet::render

#include <fmt/core.h>

#include "course_ci/handout/handout_pages.hpp"
#include "course_ci/handout/layout.hpp"
#include "embedded/templates/index.html.hpp"
#include "model/scoring.hpp"
#include "model/totals.hpp"
#include "support/text.hpp"

namespace gauntlet::course_ci {
namespace {

std::string amount_of(double count, const std::string& unit) {
  return fmt::format("{} {}{}", format_number(count), unit, count == 1 ? "" : "s");
}

std::vector<std::string> late_rules(const grading::LatePolicy& late) {
  std::vector<std::string> rules;
  const auto add_cost = [&](double percent, const char* words) {
    if (percent <= 0) return;
    rules.push_back(fmt::format("{} costs {}% of your points.", words, format_number(percent)));
  };
  add_cost(late.percent, "Being late at all");
  add_cost(late.percent_per_day, "Each late day that has begun");
  add_cost(late.percent_per_hour, "Each late hour that has begun");
  if (!rules.empty() && late.max_percent < 100) {
    rules.push_back(fmt::format("Together, that is at most {}%.", format_number(late.max_percent)));
  }
  if (late.zero_after_days) {
    rules.push_back(fmt::format("Work that is more than {} late scores 0.",
                                amount_of(*late.zero_after_days, "day")));
  }
  if (late.grace_minutes > 0) {
    rules.push_back(fmt::format("Work that is up to {} late is on time.",
                                amount_of(late.grace_minutes, "minute")));
  }
  return rules;
}

std::string attempt_rule(grading::CountedAttempt attempt) {
  switch (attempt) {
    case grading::CountedAttempt::first:
      return "your first attempt counts";
    case grading::CountedAttempt::best:
      return "your best attempt counts, after any late penalty";
    case grading::CountedAttempt::last_on_time:
      return "your last attempt that is on time counts";
    case grading::CountedAttempt::last:
      break;
  }
  return "your last attempt counts";
}

std::string deadline_words(const grading::Assignment& assignment) {
  if (!assignment.deadline) return "";
  const std::string& zone = assignment.time_zone;
  return format_time(*assignment.deadline, zone) + (contains(zone, "/") ? " (" + zone + ")" : "");
}

}  // namespace

std::string index_page(const grading::Assignment& assignment,
                       const std::vector<HandedProblem>& problems,
                       const std::optional<CheckNeeds>& check) {
  render::View view{.texts = {{"title", title_of(assignment)},
                              {"deadline", deadline_words(assignment)},
                              {"attempt", attempt_rule(assignment.attempt)}},
                    .lists = {{"late", text_views(late_rules(assignment.late))}, {"marks", {}}}};
  std::vector<ClassProblem> counted;
  for (const HandedProblem& handed : problems) {
    const Problem& problem = handed.whole;
    const double points = max_score(problem) * handed.weight;
    counted.push_back({.weight = handed.weight, .max_score = max_score(problem)});
    const std::string page = pages_folder_of(problem) / "statement.html";
    view.lists["problems"].push_back({.texts = {{"heading", problem.title},
                                                {"name", problem.name},
                                                {"address", address_of(page)},
                                                {"points", format_number(points)}}});
    if (handed.hides_cases) view.texts["hides_cases"] = "yes";
    if (handed.open.groups.empty() || view.texts.contains("example")) continue;
    view.texts["example"] = shell_words({problem.name});
  }
  for (const Mark& mark : assignment.marks) {
    view.lists["marks"].push_back(
        {.texts = {{"name", mark.name}, {"points", format_number(mark.max_score)}}});
  }
  view.texts["total"] = format_number(max_total(counted, assignment.marks));
  if (check) {
    view.texts["processor"] = check->processor;
    view.texts["packages"] = join({check->packages.begin(), check->packages.end()}, " ");
  }
  return handout_page(embedded::templates_index_html, view);
}

}  // namespace gauntlet::course_ci

#include "render/for_student.hpp"

#include <fmt/core.h>

#include "model/totals.hpp"
#include "render/details.hpp"

namespace gauntlet::render {
namespace {

// Removes the groups that reveal nothing, and everything that could show how they ended.
void withhold_groups(Result& result) {
  const std::size_t withheld = std::erase_if(
      result.groups, [](const GroupResult& group) { return group.reveal == Reveal::nothing; });
  if (withheld == 0) return;

  const double all_points = result.grade.max_score();
  result.grade = sum_of_groups(result);
  const bool ran = result.verdict != Verdict::CE && result.verdict != Verdict::MISSING;
  if (ran && result.verdict != Verdict::JE) result.verdict = combined_verdict(result.groups);
  if (!is_failure(result.verdict)) {
    result.message.clear();
    result.runs.reset();
    result.counterexample.reset();
    result.diagnosis.clear();
    // Some notes are added only after a failure, so they would reveal that a withheld group failed.
    result.notes.clear();
  }
  result.notes.push_back(fmt::format("{} worth {} will count in the final grade",
                                     plural(withheld, "more group"),
                                     format_number(all_points - result.grade.max_score())));
}

}  // namespace

Result for_student(const Result& whole, Stage stage) {
  Result result = visible_copy(whole);
  if (result.verdict == Verdict::JE) {
    result.message = "the judge failed, through no fault of yours; tell your teacher";
  }
  if (stage == Stage::provisional) withhold_groups(result);
  return result;
}

Result with_numbered_hidden_cases(Result result) {
  for (GroupResult& group : result.groups) {
    if (group.reveal == Reveal::cases) continue;
    for (std::size_t i = 0; i < group.cases.size(); ++i) {
      group.cases[i].name = fmt::format("hidden case {}", i + 1);
    }
  }
  return result;
}

}  // namespace gauntlet::render

#include "render/for_student.hpp"

#include <fmt/core.h>

#include "model/scoring.hpp"
#include "render/details.hpp"

namespace gauntlet::render {
namespace {

Verdict verdict_of_groups(const std::vector<GroupResult>& groups) {
  Verdict verdict = Verdict::SKIPPED;
  for (const GroupResult& group : groups) {
    if (is_failure(group.verdict)) return group.verdict;
    if (group.verdict == Verdict::AC) verdict = Verdict::AC;
  }
  return verdict;
}

void withhold_groups(Result& result) {
  const std::size_t withheld = std::erase_if(
      result.groups, [](const GroupResult& group) { return group.reveal == Reveal::nothing; });
  if (withheld == 0) return;

  double score = 0;
  double max_score = 0;
  for (const GroupResult& group : result.groups) {
    score = tidy_score(score + group.score.value_or(0));
    max_score = tidy_score(max_score + group.max_score);
  }
  const double withheld_points = result.max_score - max_score;
  if (result.score) result.score = score;
  result.max_score = max_score;
  const bool ran = result.verdict != Verdict::CE && result.verdict != Verdict::MISSING;
  if (ran && result.verdict != Verdict::JE) result.verdict = verdict_of_groups(result.groups);
  if (!is_failure(result.verdict)) {
    result.message.clear();
    result.runs.reset();
    result.counterexample.reset();
    result.diagnosis.clear();
    // Some are added only after a failure, and would betray one.
    result.notes.clear();
  }
  result.notes.push_back(fmt::format("{} worth {} will count in the final grade",
                                     plural(withheld, "more group"),
                                     format_number(withheld_points)));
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

}  // namespace gauntlet::render

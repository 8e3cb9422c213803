#include "render/for_student.hpp"

#include <fmt/core.h>

#include <utility>

#include "model/scoring.hpp"
#include "render/details.hpp"

namespace gauntlet::render {
namespace {

// A program can spell out a hidden input in its time, its memory, its exit code and all it prints,
// so what may be shown is copied rather than the rest erased.
CaseResult verdict_only(CaseResult& result) {
  return {.name = std::move(result.name), .verdict = result.verdict, .credit = result.credit};
}

void conceal_cases(GroupResult& group) {
  if (group.reveal == Reveal::score || group.reveal == Reveal::nothing) group.cases.clear();
  for (CaseResult& result : group.cases) {
    result.judge_message.clear();
    // The message of a JE is the checker's or the machine's, and is meant for the teacher.
    if (group.reveal != Reveal::cases || result.verdict == Verdict::JE) {
      result = verdict_only(result);
    }
  }
}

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

Result for_student(Result result, Stage stage) {
  result.seed.reset();
  // With the generators at hand, guesses at the seed could be checked against this hash.
  result.cases_hash.clear();
  if (result.grading) {
    result.grading->first_failure.clear();
    result.grading->challenge.reset();
  }
  if (result.verdict == Verdict::JE) {
    result.message = "the judge failed, through no fault of yours; tell your teacher";
  }
  if (stage == Stage::provisional) withhold_groups(result);
  for (GroupResult& group : result.groups) conceal_cases(group);
  return result;
}

}  // namespace gauntlet::render

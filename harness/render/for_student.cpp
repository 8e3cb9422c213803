#include "render/for_student.hpp"

#include <fmt/core.h>

#include "model/totals.hpp"
#include "render/details.hpp"
#include "render/edit_changes.hpp"

namespace gauntlet::render {
namespace {

// Like visible_copy, this starts from an empty edit and adds only what the student may know.
LineEdit told_edit(const LineEdit& whole, Hints hints) {
  LineEdit edit{.place = whole.place, .before = whole.before, .told = Told::line};
  if (hints == Hints::fix && whole.origin == EditOrigin::own && whole.has_after()) {
    edit.after = whole.after;
    edit.told = Told::edit;
  } else if (whole.told == Told::missing || only_adds_lines(whole)) {
    edit.told = Told::missing;
  }
  return edit;
}

void add_hint(const Result& whole, Result& result) {
  if (whole.hints == Hints::none) return;
  result.suspect = whole.suspect;
  if (!whole.fix) return;
  result.fix = Fix{.first = told_edit(whole.fix->first, whole.hints)};
  for (const LineEdit& edit : whole.fix->more) {
    result.fix->more.push_back(told_edit(edit, whole.hints));
  }
}

// Removes the groups that reveal nothing, and everything that could show how they ended.
void withhold_groups(Result& result) {
  const std::size_t withheld = std::erase_if(
      result.groups, [](const GroupResult& group) { return group.reveal == Reveal::nothing; });
  if (withheld == 0) return;

  // A fix must pass the withheld groups too. So its lines, and even that there is one, tell of
  // them.
  result.fix.reset();
  result.suspect.reset();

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
  add_hint(whole, result);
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

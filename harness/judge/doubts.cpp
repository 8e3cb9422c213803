#include "judge/doubts.hpp"

#include <algorithm>
#include <string_view>

#include "support/encoding/decode.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::judge {
namespace {

bool holds_only_ascii(const Content& content) {
  bool ascii = true;
  for_each_chunk(*content.open(),
                 [&](std::string_view chunk) { ascii = ascii && is_all_ascii(chunk); });
  return ascii;
}

bool names_more_than_ascii(const std::optional<TextRule>& rule) {
  return rule &&
         !is_all_ascii(rule->equals.value_or("") + join(rule->contains, "") +
                       join(rule->matches, "") + join(rule->lacks, "") + join(rule->one_of, ""));
}

// A checker or a unit test may want words that are in no answer.
bool may_want_more_than_ascii(const Case& test) {
  const Expected& want = test.want;
  return test.check.checker || test.probe.kind == Probe::Kind::unit_test ||
         !holds_only_ascii(want.output) || names_more_than_ascii(want.output_rule) ||
         names_more_than_ascii(want.errors) ||
         std::ranges::any_of(want.writes,
                             [](const auto& file) { return !holds_only_ascii(file.second); });
}

bool failed_where_more_than_ascii_is_wanted(const Problem& problem, const Result& result) {
  if (const auto& found = result.counterexample) {
    return problem.checker() || !is_all_ascii(found->expected);
  }
  for (const GroupResult& judged : result.groups) {
    const auto group = std::ranges::find(problem.groups, judged.name, &Group::name);
    if (group == problem.groups.end()) continue;
    for (const CaseResult& outcome : judged.cases) {
      if (outcome.verdict == Verdict::AC || outcome.verdict == Verdict::SKIPPED) continue;
      const auto test = std::ranges::find(group->cases, outcome.name, &Case::name);
      if (test == group->cases.end()) continue;
      const bool was_compared = outcome.verdict == Verdict::WA || test->check.checker;
      if (was_compared && may_want_more_than_ascii(*test)) return true;
    }
  }
  return false;
}

bool could_have_stopped_the_compiler(const compile::Doubt& doubt, const compile::Build& build) {
  // A compiler whose errors cannot be placed may have stopped at any line.
  bool is_placed = compile::says_any(build.messages, {"ld returned", "linker command"});
  for (const compile::Message& message : build.messages) {
    if (message.severity != compile::Severity::error || message.place.line == 0) continue;
    if (doubt.lines.empty() || doubt.lines.contains(message.place.line)) return true;
    is_placed = true;
  }
  return !is_placed && !build.messages.empty();
}

bool could_have_decided(const compile::Doubt& doubt, const compile::Build& build,
                        const Problem& problem, const Result& result) {
  using enum compile::Doubt::Matters;
  if (doubt.matters == always) return true;
  if (doubt.matters == if_it_scores) return result.grade.score() > 0;
  if (result.verdict == Verdict::AC) return false;
  if (doubt.matters == if_it_scores_nothing) return result.grade.score() == 0;
  if (!build.program) return could_have_stopped_the_compiler(doubt, build);
  return !doubt.only_printed_text || failed_where_more_than_ascii_is_wanted(problem, result);
}

// Programs print UTF-8, unless they copy their input or are C that was saved in another encoding.
bool expects_legacy_text(const Result& result) {
  return std::ranges::any_of(result.groups, [](const GroupResult& group) {
    return std::ranges::any_of(group.cases, [](const CaseResult& test) {
      const Difference lines = test.difference.value_or(Difference{});
      const std::string actual = lines.actual.value_or("");
      return !is_valid_utf8(lines.expected.value_or("")) && is_valid_utf8(actual) &&
             !is_all_ascii(actual);
    });
  });
}

}  // namespace

void add_doubts(const compile::Build& build, const Problem& problem, Result& result) {
  if (result.verdict == Verdict::JE) return;
  if (result.verdict != Verdict::AC && expects_legacy_text(result)) {
    result.flags.push_back({.text = "An answer file is not in UTF-8, but programs print UTF-8",
                            .remedy = "Save the problem's inputs and answers as UTF-8.",
                            .unsettles = true,
                            .for_class = true});
  }
  for (const compile::Doubt& doubt : build.doubts) {
    // Each file of a program may raise the same doubt.
    if (has(result.notes, doubt.note) || !could_have_decided(doubt, build, problem, result)) {
      continue;
    }
    result.flags.push_back(doubt.flag);
    result.notes.push_back(doubt.note);
  }
}

}  // namespace gauntlet::judge

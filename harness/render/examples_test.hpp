// Results for the tests of this module and of those that render its values.
#pragma once

#include <array>
#include <random>
#include <string>

#include "model/items.hpp"
#include "model/result.hpp"

namespace gauntlet::render {

// Text from pieces that trouble YAML, XML, Markdown, terminals and CI logs.
inline std::string awkward_text(std::mt19937& random, bool valid_utf8) {
  constexpr auto kPieces = std::to_array<std::string_view>(
      {"no",     "0123",       "1:30",   "~",      ": ",        " #",        "\"",
       "'",      "\\",         "\n",     "\r",     "\t",        " ",         "\x7F",
       "\x1B[",  "]]>",        "<b>&",   "```",    "::error::", "##[group]", "%0A",
       "王小明", "😀",         "\u0085", "\u00A0", "\u2028",    "\uFEFF",    "\uFFFE",
       "\u202E", "\U000E0001", "{a, b}", "---",    "|",         {"\0", 1}});
  std::string text;
  for (auto pieces = random() % 6; pieces > 0; --pieces) {
    text += kPieces.at(random() % kPieces.size());
    if (!valid_utf8 && random() % 2 == 0) text += static_cast<char>(random());
  }
  return text;
}

// Every string of the result comes from `text`.
template <typename MakeText>
Result result_with_every_field(MakeText&& text) {
  const CaseResult failed{.name = text(),
                          .verdict = Verdict::WA,
                          .credit = 1.0 / 3,
                          .cpu_ms = 0.625,
                          .wall_ms = 1250,
                          .memory_kib = 1240,
                          .message = text(),
                          .difference = Difference{7, text(), text()},
                          .error_output = text(),
                          .input = text(),
                          .repeated_alone = true,
                          .approximate = true};
  const GroupResult group{.name = text(),
                          .verdict = Verdict::WA,
                          .grade = awarded_grade(0.000001, 30),
                          .reveal = Reveal::cases,
                          .message = text(),
                          .cases = {failed, {.name = text()}}};
  return {.student = text(),
          .submission = text(),
          .problem = text(),
          .language = text(),
          .verdict = Verdict::WA,
          .grade = awarded_grade(0.000001, 30),
          .message = text(),
          .compiler_output = text(),
          .notes = {text(), text()},
          .source_hash = text(),
          .cases_hash = text(),
          .seed = text(),
          .time_limit_seconds = 0.5,
          .memory_limit_mib = 64,
          .groups = {group},
          .runs = 12,
          .counterexample = Counterexample{text(), text(), text(), Verdict::RTE, text(), text()},
          .diagnosis = text()};
}

// One group for each `reveal`, named after it and worth 25. Whatever must stay hidden says SECRET.
inline Result result_with_every_reveal() {
  Result result{.submission = "sum.c",
                .problem = "sum",
                .language = "c",
                .verdict = Verdict::WA,
                .grade = awarded_grade(20, 100),
                .cases_hash = "SECRET",
                .seed = "SECRET"};
  for (const Reveal reveal : {Reveal::cases, Reveal::verdicts, Reveal::score, Reveal::nothing}) {
    const std::string text = reveal == Reveal::cases ? "shown" : "SECRET";
    const CaseResult failed{.name = reveal <= Reveal::verdicts ? "first" : "SECRET",
                            .verdict = Verdict::WA,
                            .cpu_ms = reveal == Reveal::cases ? 1.0 : 777.0,
                            .wall_ms = 2,
                            .memory_kib = 2048,
                            .message = text,
                            .difference = Difference{1, text, text + "!"},
                            .error_output = text,
                            .input = text};
    result.groups.push_back({.name = name_of(reveal),
                             .verdict = Verdict::WA,
                             .grade = awarded_grade(5, 25),
                             .reveal = reveal,
                             .cases = {failed}});
  }
  return result;
}

}  // namespace gauntlet::render

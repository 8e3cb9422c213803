// Says a problem's settings in a student's words.
#include <fmt/core.h>

#include <algorithm>

#include "course_ci/handout/handout_pages.hpp"
#include "judge/transcript.hpp"
#include "model/scoring.hpp"
#include "support/text.hpp"

namespace gauntlet::course_ci {
namespace {

std::string build_words(const BuildRule* rule) {
  if (rule == nullptr) return "";
  if (!rule->make.empty()) return "make " + rule->make;
  return std::string(trim(join(rule->flags, " ") + " " + join(rule->link, " ")));
}

render::View language_view(const Problem& problem, const source::Language& language) {
  const compile::Program program{.time_factor = language.time_factor,
                                 .memory_allowance_mib = language.memory_allowance_mib};
  const exec::RunLimits limits = compile::command_for(program, problem.defaults.limits).limits;
  return {.texts = {{"language", language.title},
                    {"files", join(names_to_submit(problem, language), " ")},
                    {"seconds", format_number(limits.cpu_seconds, 3)},
                    {"mebibytes", format_number(static_cast<double>(limits.memory_kib) / 1024)},
                    {"flags", build_words(for_language(problem.build, language.name))}}};
}

std::string mode_words(const Comparison& rules) {
  switch (rules.mode) {
    case CompareMode::tokens:
      if (!rules.exact_space) return "the same words and numbers, wherever lines break";
      return "the same words and numbers, with the same space between them";
    case CompareMode::exact:
      return "exactly the same characters";
    case CompareMode::unordered:
      return "the same lines, in any order";
    case CompareMode::layout:
      return "the same text, where only space at the ends of lines may differ";
    case CompareMode::ending:
      return "the expected words and numbers at its end, so you may print prompts";
    case CompareMode::numbers:
      return "the same numbers in the same order, whatever words stand between them";
    case CompareMode::vpl:
      return "the expected numbers, last words, quoted text or /pattern/";
    case CompareMode::lines:
      break;
  }
  if (rules.blank_lines) return "the same words and numbers on the same lines, blank lines too";
  return "the same words and numbers on the same lines; extra space does not matter";
}

std::string checking_words(const Checking& check) {
  if (check.checker && check.checker->interactive) {
    return "Your program talks to a program of the judge. Flush your output after each message.";
  }
  if (check.checker) return "A checker judges your output, so several outputs may be right.";
  const Comparison& rules = check.comparison;
  std::string words =
      "Your output is compared with the expected one. It must have " + mode_words(rules) + ".";
  if (rules.ignore_case) words += " Capital and small letters count as the same.";
  if (rules.absolute_tolerance) {
    words += fmt::format(" A number may be off by {}.", *rules.absolute_tolerance);
  }
  if (rules.relative_tolerance) {
    words += fmt::format(" A number may be off by {} times its size.", *rules.relative_tolerance);
  }
  return words;
}

std::vector<std::string> general_rules(const Problem& problem) {
  const Case& usual = problem.defaults;
  std::vector<std::string> rules;
  if (problem.uses_files()) {
    rules.push_back(fmt::format("Your program must {}.", judge::file_demand(usual.run.file_io)));
  }
  if (needs_program(problem)) rules.push_back(checking_words(usual.check));
  if (usual.limits.source_kib > 0) {
    rules.push_back("Your source may have at most " + format_number(usual.limits.source_kib) +
                    " KiB.");
  }
  if (!problem.provide.empty()) {
    rules.emplace_back(
        "Your code is built with the teacher's files. Changes to those do not count.");
  }
  return rules;
}

// Where the cases of a group agree on another limit or comparison than the problem's.
void add_own_settings(const Case& usual, const Group& group, std::vector<std::string>& rules) {
  if (group.cases.empty() || group.has_derived_cases()) return;
  const auto add = [&](const char* what, double Limits::* limit, const char* unit) {
    const auto limit_of = [&](const Case& test) { return test.limits.*limit; };
    const double least = limit_of(*std::ranges::min_element(group.cases, {}, limit_of));
    const double most = limit_of(*std::ranges::max_element(group.cases, {}, limit_of));
    if (least == limit_of(usual) && most == least) return;
    rules.push_back(fmt::format("The {} limit here is {}{} {}, not {} {}.", what,
                                least < most ? format_number(least, 3) + " to " : "",
                                format_number(most, 3), unit, format_number(limit_of(usual), 3),
                                unit));
  };
  add("basic time", &Limits::time_seconds, "s");
  add("basic memory", &Limits::memory_mib, "MiB");
  const std::string own = checking_words(group.cases.front().check);
  const auto agrees = [&](const Case& test) { return checking_words(test.check) == own; };
  if (own != checking_words(usual.check) && std::ranges::all_of(group.cases, agrees)) {
    rules.push_back(own);
  }
}

std::string scoring_words(const Group& group) {
  if (group.cases.size() < 2 || group.points == 0) return "";
  if (group.scoring == Scoring::sum) return "Each case earns its share.";
  if (group.scoring == Scoring::deduct) return "Each failed case costs points.";
  if (group.scoring == Scoring::max) return "The best case sets the score.";
  if (group.scoring == Scoring::min) return "The worst case sets the score.";
  return "All or nothing.";
}

std::vector<std::string> group_rules(const Problem& problem, const Group& group) {
  std::vector<std::string> rules = {scoring_words(group)};
  if (!group.tests.empty()) rules.emplace_back("Unit tests.");
  if (!group.memcheck.empty()) {
    rules.emplace_back("No memory leak and no invalid access, under valgrind.");
  }
  for (const Group& earlier : problem.groups) {
    if (!has(group.require_pass, earlier.name) || earlier.reveal == Reveal::nothing) continue;
    rules.push_back("It counts only if the group " + earlier.name + " passes.");
  }
  add_own_settings(problem.defaults, group, rules);
  std::erase(rules, "");
  return rules;
}

bool tells_rules(const Group& group) {
  return group.reads_source() && group.reveal <= Reveal::verdicts;
}

std::string visibility_words(const Group& group, const Group* open) {
  if (tells_rules(group)) return "public";
  if (open == nullptr) return "hidden";
  if (group.reveal == Reveal::cases) return std::to_string(open->cases.size()) + " public";
  return fmt::format("hidden; {} to practise on", open->cases.size());
}

render::View group_view(const HandedProblem& problem, const Group& group) {
  const Group* const open = open_group(problem, group.name);
  const Group none;
  const Group& told = tells_rules(group) ? group : none;
  return {.texts = {{"name", group.name},
                    {"points", format_number(group.points)},
                    {"cases", visibility_words(group, open)},
                    {"rules", join(group_rules(problem.whole, group), " ")},
                    {"command", told.command}},
          .lists = {{"forbid", text_views(told.forbid)}, {"require", text_views(told.require)}}};
}

}  // namespace

render::View terms_view(const HandedProblem& problem) {
  const Problem& whole = problem.whole;
  render::View view{
      .texts = {{"name", whole.name},
                {"max_score", format_number(max_score(whole))},
                {"weight", problem.weight != 1 ? format_number(problem.weight) : ""},

                {"has_total_rule", render::when(whole.total.has_value())}},
      .lists = {{"general_rules", text_views(general_rules(whole))}, {"languages", {}}}};
  for (const source::Language& language : problem.languages) {
    view.lists["languages"].push_back(language_view(whole, language));
  }
  std::optional<double> withheld;
  for (const Group& group : whole.groups) {
    if (group.reveal == Reveal::nothing) {
      withheld = withheld.value_or(0) + group.points;
    } else {
      view.lists["groups"].push_back(group_view(problem, group));
    }
  }
  view.texts["withheld_points"] = withheld ? format_number(*withheld) : "";
  return view;
}

}  // namespace gauntlet::course_ci

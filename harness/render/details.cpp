#include "render/details.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "render/fix_words.hpp"
#include "support/printable.hpp"

namespace gauntlet::render {
namespace {

constexpr std::size_t kLongestLine = 240;
constexpr std::size_t kLongestMessage = 1000;

std::string one_line(std::string_view bytes) {
  return printable_line(excerpt(trim(bytes), kLongestMessage));
}

// Returns the first lines of `bytes` as an indented block, with `label` to the left of the first.
std::string labelled(std::string_view label, std::string_view bytes, std::size_t most_lines = 12) {
  const std::vector<std::string> lines = split_lines(bytes);
  std::string text;
  for (std::size_t i = 0; i < std::min(lines.size(), most_lines); ++i) {
    text += fmt::format("  {:<10}{}\n", i == 0 ? label : "",
                        printable(excerpt(lines[i], kLongestLine)));
  }
  if (lines.size() > most_lines) {
    text += fmt::format("  {:<10}… {}\n", "", plural(lines.size() - most_lines, "more line"));
  }
  return text;
}

// Shows one side of a difference. The quotes make an empty line, or space at its ends, visible.
std::string compared_line(std::string_view label, const std::optional<std::string>& line,
                          bool quote) {
  if (!line) return labelled(label, "(no more output)");
  const std::string_view mark = quote ? "\"" : "";
  return fmt::format("  {:<10}{}{}{}\n", label, mark, printable_line(excerpt(*line, kLongestLine)),
                     mark);
}

std::string describe_difference(const Difference& difference) {
  const auto has_unseen_edge = [](const std::optional<std::string>& line) {
    return line && (line->empty() || trim(*line) != *line);
  };
  const bool quote = has_unseen_edge(difference.expected) || has_unseen_edge(difference.actual);
  return compared_line("expected", difference.expected, quote) +
         compared_line("actual", difference.actual, quote);
}

std::string headline(std::string_view subject, Verdict verdict, std::string_view message) {
  // A failed assertion, a linter's findings and a judge error may have several lines.
  message = trim(message);
  const std::size_t end = message.find('\n');
  std::string text = fmt::format("{}: {}{}{}\n", one_line(subject), verdict_words(verdict),
                                 message.empty() ? "" : ": ", one_line(message.substr(0, end)));
  if (end == std::string_view::npos) return text;
  for (const std::string& line :
       split_lines(excerpt(message.substr(end + 1), 4 * kLongestMessage))) {
    text += "  " + printable(excerpt(line, kLongestMessage)) + '\n';
  }
  return text;
}

std::string describe_counterexample(const Counterexample& example) {
  const auto or_nothing = [](const std::string& text) { return text.empty() ? "(nothing)" : text; };
  const std::string agreement = agreement_words(example);
  return headline("counterexample", example.verdict, example.message) +
         labelled("input", or_nothing(example.input), 40) +
         labelled("expected", or_nothing(example.expected)) +
         labelled("actual", or_nothing(example.actual)) +
         (agreement.empty() ? "" : "  The expected output was " + agreement + ".\n");
}

// One wrong output is much like the next. A failed assertion or a broken rule is news each time.
bool is_finding(const CaseResult& result) {
  return result.verdict == Verdict::WA && !result.difference && result.input.empty() &&
         !result.message.empty();
}

template <typename Part>
const Part* first_with_failure(const std::vector<Part>& parts, Verdict verdict) {
  const auto found = std::ranges::find(parts, verdict, &Part::verdict);
  return is_failure(verdict) && found != parts.end() ? &*found : nullptr;
}

}  // namespace

bool is_failure(Verdict verdict) { return verdict != Verdict::AC && verdict != Verdict::SKIPPED; }

bool was_judged(const Result& result) {
  return result.verdict != Verdict::MISSING && result.verdict != Verdict::JE;
}

bool has_run(const Result& result) {
  return std::ranges::any_of(
      result.groups, [](const GroupResult& group) { return group.verdict != Verdict::SKIPPED; });
}

const CaseResult* first_failure(const GroupResult& group) {
  return first_with_failure(group.cases, group.verdict);
}

std::vector<const CaseResult*> distinct_failures(const GroupResult& group) {
  constexpr std::size_t kMost = 10;
  const CaseResult* const first = first_failure(group);
  if (first == nullptr) return {};
  std::vector<const CaseResult*> failures = {first};
  for (const CaseResult& one : group.cases) {
    const auto is_new = [&](auto part) {
      return !(one.*part).empty() && std::ranges::none_of(failures, [&](const CaseResult* other) {
        return other->*part == one.*part;
      });
    };
    if (failures.size() < kMost && is_failure(one.verdict) &&
        (is_new(&CaseResult::hint) || (is_finding(one) && is_new(&CaseResult::message)))) {
      failures.push_back(&one);
    }
  }
  return failures;
}

const GroupResult* first_failure(const Result& result) {
  return first_with_failure(result.groups, result.verdict);
}

const std::string& author_of(const Result& result) {
  return result.student.empty() ? result.submission : result.student;
}

std::string verdict_words(Verdict verdict) {
  constexpr std::array kWords = {"accepted",
                                 "wrong answer",
                                 "time limit exceeded",
                                 "memory limit exceeded",
                                 "output limit exceeded",
                                 "run-time error",
                                 "compile error",
                                 "judge error",
                                 "not submitted",
                                 "skipped"};
  return kWords.at(static_cast<std::size_t>(verdict));
}

std::string score_words(const Grade& grade) {
  const std::optional<double> score = grade.score();
  return (score ? format_number(*score) : "-") + "/" + format_number(grade.max_score());
}

std::string describe_case(const std::string& name, const CaseResult& result) {
  std::string text = headline(name, result.verdict, result.message);
  text += labelled("command", result.command);
  for (const GivenFile& file : result.files) {
    text += labelled("file", file.name + ":\n" + file.text);
  }
  text += labelled("input", result.input);
  if (result.difference) text += describe_difference(*result.difference);
  return text + labelled("stderr", result.error_output, 20) + labelled("hint", result.hint);
}

std::string describe_group(const GroupResult& group) {
  std::string text;
  for (const CaseResult* const failed : distinct_failures(group)) {
    text += describe_case(group.name + "/" + failed->name, *failed);
  }
  if (!text.empty()) return text;
  if (!is_failure(group.verdict) && group.message.empty()) return "";
  return headline(group.name, group.verdict, group.message);
}

std::string describe_submission(const Result& result) {
  std::string text;
  if (!result.message.empty()) {
    text += printable(excerpt(trim(result.message), 4 * kLongestMessage)) + '\n';
  }
  if (is_failure(result.verdict)) text += labelled("compiler", result.compiler_output, 30);
  for (const std::string& note : result.notes) text += "note: " + one_line(note) + '\n';
  for (const Flag& flag : result.flags) {
    text += "warning: " + one_line(flag.text) + '\n' + labelled("", flag.remedy);
  }
  if (result.counterexample) text += describe_counterexample(*result.counterexample);
  if (!result.diagnosis.empty()) text += "diagnosis: " + one_line(result.diagnosis) + '\n';
  return text + describe_fix(result);
}

std::string describe_first_failure(const Result& result) {
  const GroupResult* const failed = first_failure(result);
  std::string text = failed != nullptr ? describe_group(*failed) : "";
  for (const GroupResult& group : result.groups) {
    const CaseResult* const first = &group == failed ? nullptr : first_failure(group);
    if (first != nullptr && (is_finding(*first) || !first->hint.empty())) {
      text += describe_group(group);
    }
  }
  return text + describe_submission(result);
}

}  // namespace gauntlet::render

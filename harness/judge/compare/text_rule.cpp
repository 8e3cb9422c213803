// The rules for a text: `equals`, `one_of`, `contains`, `matches` and `lacks`.
#include <fmt/core.h>

#include <algorithm>

#include "judge/compare/compare.hpp"
#include "support/patterns/pattern.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::judge {
namespace {

std::string in_quotes(std::string_view text) {
  constexpr std::size_t kLongestQuote = 200;
  return '"' + printable_line(excerpt(text, kLongestQuote)) + '"';
}

std::optional<std::string> broken_rule(const std::string& text, const TextRule& rule,
                                       bool ignore_case) {
  const std::string instead = text.empty() ? "it is empty" : "it is " + in_quotes(text);
  for (const std::string& part : rule.contains) {
    if (find_pattern(literal_pattern(replace_all(part, "\r\n", "\n")), text, ignore_case)) continue;
    return fmt::format("must contain {}, but {}", in_quotes(part), instead);
  }
  for (const std::string& pattern : rule.matches) {
    if (find_pattern(pattern, text, ignore_case)) continue;
    // A reader adds this flag to the patterns of tools whose ^ and $ mean the ends of the text.
    const std::string written = pattern.substr(pattern.starts_with("(?-m)") ? 5 : 0);
    return fmt::format("must match the pattern {}, but {}", in_quotes(written), instead);
  }
  for (const std::string& pattern : rule.lacks) {
    if (const auto found = find_pattern(pattern, text, ignore_case)) {
      return "must not contain " + in_quotes(*found);
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Mismatch> check_text(const std::string& printed, const TextRule& rule,
                                   const Comparison& rules, const std::string& subject) {
  const std::string text = rule.trimmed ? replace_all(trim(printed), "\r\n", "\n") : printed;
  const auto difference_from = [&](const std::string& answer) {
    TextSource source(text);
    return compare(source, Content::of_text(answer), rules);
  };
  std::vector<std::string> answers;
  if (rule.equals) answers.push_back(*rule.equals);
  // Where none of several answers fits, the message is about the first.
  if (!rule.one_of.empty() && std::ranges::all_of(rule.one_of, [&](const std::string& answer) {
        return difference_from(answer).has_value();
      })) {
    answers.push_back(rule.one_of.front());
  }
  for (const std::string& answer : answers) {
    if (auto mismatch = difference_from(answer)) {
      mismatch->message =
          subject + (rules.mode == CompareMode::vpl ? ": " : ", ") + mismatch->message;
      return mismatch;
    }
  }
  const auto fault = broken_rule(replace_all(text, "\r\n", "\n"), rule, rules.ignore_case);
  if (!fault) return std::nullopt;
  return Mismatch{.message = subject + " " + *fault};
}

}  // namespace gauntlet::judge
